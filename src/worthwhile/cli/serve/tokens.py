"""`worthwhile token`: who may use the dashboard and the HTTP API."""

from typing import Annotated

import typer

from worthwhile.cli.common import output
from worthwhile.cli.common.options import DEFAULT_HOME, Home, Json, valued
from worthwhile.core.times import show_moment
from worthwhile.engine import require_mind
from worthwhile.web.tokens import Role, Tokens

app = typer.Typer(help="Create, list and revoke tokens for `serve`.")


@app.command()
def create(
    role: Annotated[
        Role,
        typer.Argument(
            metavar="ROLE", case_sensitive=False, help="viewer, agent, alerts or operator."
        ),
    ],
    name: Annotated[str, valued("TEXT", "The holder's name in the ledger.")] = "",
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Print a new token for one mind. It cannot be shown again."""
    require_mind(home)
    made, secret = Tokens(home).issue(role, output.one_line(name))
    if as_json:
        output.print_json({**dict(made), "token": secret})
        return
    output.say(secret)
    output.note(f"Token {made.id}: {role} of {made.mind}. It cannot be shown again.")


@app.command("list")
def list_(home: Home = DEFAULT_HOME, as_json: Json = False) -> None:
    """List the tokens of every mind in the home."""
    tokens = Tokens(home).all()
    rows = [
        (
            t.id,
            t.role,
            t.mind or "",
            show_moment(t.created_at, None) if t.created_at else "",
            t.name,
        )
        for t in tokens
    ]
    if as_json:
        output.print_json({"tokens": tokens})
    elif rows:
        output.table(("Id", "Role", "Mind", "Created", "Name"), rows)
    else:
        output.say("There are no tokens. Make one with: worthwhile token create agent")


@app.command()
def revoke(
    token_id: Annotated[str, typer.Argument(metavar="ID", help="An id from `token list`.")],
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Revoke a token. A running server refuses it at once."""
    Tokens(home).revoke(token_id)
    output.answer(as_json, {"revoked": token_id}, f"Revoked {token_id}.")
