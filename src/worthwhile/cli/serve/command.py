"""The `serve` command: the dashboard and the HTTP API."""

import os
import re
from contextlib import closing, suppress
from typing import Annotated

import typer

from worthwhile.cli.common import options, output
from worthwhile.cli.common.options import DEFAULT_HOME, Home, Json, Many, valued
from worthwhile.cli.run.notify import Target, channel_from, notifying
from worthwhile.core.errors import InputError
from worthwhile.web.site import Site
from worthwhile.web.tokens import new_secret

VARIABLE = "WORTHWHILE_SERVE_TOKEN"


def _own_token() -> str | None:
    secret = os.environ.get(VARIABLE, "").strip()
    if secret and not re.fullmatch(r"[\w.~+/=-]{20,}", secret, re.ASCII):
        raise InputError(
            f"{VARIABLE}: should be 20 or more letters, digits or any of - . _ ~ + / ="
        )
    return secret or None


def serve(
    host: Annotated[str, valued("ADDRESS", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port. 0 takes any free one.")
    ] = 8470,
    allow_host: Annotated[
        Many,
        options.repeated(
            "--allow-host", "NAME", "A host name that clients may use to reach the server."
        ),
    ] = None,
    private: Annotated[
        bool, typer.Option("--private", help="Require a token even for reading from this machine.")
    ] = False,
    notify: Target = None,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Serve the dashboard and the HTTP API."""
    # Imported late, because `worthwhile --help` loads this module and the server takes 0.7 s.
    from worthwhile.adapters.webhooks.signatures import secrets_in
    from worthwhile.web.guards import host_name, is_loopback
    from worthwhile.web.server import listen, server_of

    names = [host_name(each.strip()) for each in allow_host or ()]
    if not all(names) or any("*" in name for name in names):
        raise InputError("--allow-host: should be one name, such as agents.example.com")
    given, host = _own_token(), host.strip("[]")
    secret, channel = given or new_secret(), channel_from(notify)
    signing = secrets_in(os.environ)
    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        private = private or bool(names) or not is_loopback(bound)
        with options.journal_at(home, {}):
            hosts = [host, *names]
            site = Site(home, token=secret, hosts=hosts, private=private, webhook_secrets=signing)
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
