"""`serve` and `token`: the dashboard and the HTTP API, and who may use them."""

import os
import re
from contextlib import closing, suppress
from typing import Annotated

import typer

from worthwhile.cli import options, output
from worthwhile.cli.notify import Target, channel_from, notifying
from worthwhile.cli.options import DEFAULT_HOME, Home, Json, Many
from worthwhile.core.errors import InputError
from worthwhile.core.times import show_moment
from worthwhile.engine.home import require_mind
from worthwhile.web.tokens import Role, Tokens, new_secret

VARIABLE = "WORTHWHILE_SERVE_TOKEN"
token = typer.Typer(help="Create, list and revoke tokens for `serve`.")


def _own_token() -> str | None:
    secret = os.environ.get(VARIABLE, "").strip()
    if secret and not re.fullmatch(r"[\w.~+/=-]{20,}", secret, re.ASCII):
        raise InputError(
            f"{VARIABLE}: should be 20 or more letters, digits or any of - . _ ~ + / ="
        )
    return secret or None


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8470,
    allow_host: Annotated[
        Many, options.repeated("--allow-host", "NAME", "A name that clients reach it by.")
    ] = None,
    private: Annotated[
        bool, typer.Option("--private", help="Ask for a token even to read from this machine.")
    ] = False,
    notify: Target = None,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Serve the dashboard and the HTTP API."""
    from worthwhile.web.guards import host_name, is_loopback
    from worthwhile.web.server import listen, server_of
    from worthwhile.web.site import Site

    names = [host_name(each.strip()) for each in allow_host or ()]
    if not all(names) or any("*" in name for name in names):
        raise InputError("--allow-host: should be one name, such as agents.example.com")
    given, host = _own_token(), host.strip("[]")
    secret, channel = given or new_secret(), channel_from(notify)
    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        private = private or bool(names) or not is_loopback(bound)
        with options.journal_at(home, {}):
            site = Site(home, token=secret, hosts=[host, *names], private=private)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, host)
        url = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
        if not is_loopback(bound):
            output.warn("tokens cross the network unencrypted, unless a proxy adds TLS")
        with closing(site), notifying(home, channel), suppress(KeyboardInterrupt):
            server = server_of(site)
            _announce(home, url, None if given else secret, as_json)
            server.run([listener])


def _announce(home: Home, url: str, secret: str | None, as_json: bool) -> None:
    if as_json:
        output.print_json({"url": url, "token": secret, "home": str(home), "mind": home.mind})
        return
    output.say(f"Serving {home.absolute()} at {url}. Stop with Ctrl-C.")
    if secret:
        output.say(f"Sign in as the operator: {url}/sign-in#{secret}")
    else:
        output.say(f"Sign in at {url}/sign-in with the token in {VARIABLE}.")


@token.command()
def create(
    role: Annotated[
        Role, typer.Argument(metavar="ROLE", case_sensitive=False, help="What its holder may do.")
    ],
    name: Annotated[str, typer.Option(metavar="TEXT", help="Who holds it, as in the record.")] = "",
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


@token.command("list")
def list_(home: Home = DEFAULT_HOME, as_json: Json = False) -> None:
    """Show the tokens of every mind in the home."""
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


@token.command()
def revoke(
    token_id: Annotated[str, typer.Argument(metavar="ID", help="As `token list` shows it.")],
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """End a token. A server that is running refuses it at once."""
    Tokens(home).revoke(token_id)
    if as_json:
        output.print_json({"revoked": token_id})
    else:
        output.say(f"Revoked {token_id}.")
