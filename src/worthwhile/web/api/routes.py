"""A route for each operation. The caller is identified by its token, never by the body."""

import json
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer
from pydantic import BaseModel

from worthwhile.core.errors import InputError
from worthwhile.rpc import requests
from worthwhile.rpc.agent import DEFAULT_NAME, AgentOperations
from worthwhile.rpc.operations import OPERATIONS, OPERATORS_ONLY, Operation
from worthwhile.rpc.operator import OperatorOperations
from worthwhile.rpc.schemas import schema_of
from worthwhile.web import guards
from worthwhile.web.api import webhooks
from worthwhile.web.api.replays import Replays
from worthwhile.web.site import OpenMind
from worthwhile.web.tokens import Role, Token

Mind = Annotated[str | None, Query(description="Left out, the token's own.")]
Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=255,
        description="New for each call; the same for a retry.",
    ),
]


class Refusal(BaseModel):
    error: str
    message: str


# This only documents the scheme in OpenAPI. `guards` reads the token, as it does for the pages.
_BEARER = HTTPBearer(auto_error=False, description="From `worthwhile token create`.")
router = APIRouter(
    prefix="/api/v1",
    dependencies=[Depends(_BEARER)],
    responses={
        "4XX": {"model": Refusal, "description": "Refused. Nothing was changed."},
        503: {"model": Refusal, "description": "The ledger cannot be used. Retry with the key."},
    },
)


async def _arguments(request: Request) -> dict[str, Any]:
    """Return a call's arguments. The Content-Type is ignored, as `curl -d` sends a wrong one."""
    if request.method == "GET":
        return {name: value for name, value in request.query_params.items() if name != "mind"}
    if stray := request.query_params.keys() - {"mind"}:
        raise InputError(f"{min(stray)}: belongs in the JSON body, not in the address")
    try:
        arguments = json.loads((await request.body()).strip(b" ") or b"{}")
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON: {error}") from None
    if not isinstance(arguments, dict):
        raise InputError('the body should be a JSON object, such as {"tasks": [...]}')
    return arguments


def _answer(
    operation: Operation,
    token: Token,
    open_mind: OpenMind,
    arguments: dict[str, Any],
    key: str | None,
) -> Response:
    # A viewer gets this far only with an operation that writes nothing.
    is_agent, journal = token.role == "agent", open_mind.journal
    caller = (
        AgentOperations(journal, token.name or DEFAULT_NAME)
        if is_agent
        else OperatorOperations(journal)
    )
    if key and issubclass(operation.takes, requests.DecideRequest | requests.GrantRequest):
        arguments = arguments | {"key": arguments.get("key") or key}

    def run() -> bytes:
        return operation(caller, arguments).model_dump_json(exclude_none=True).encode()

    if key is None or not operation.writes:
        return Response(run(), media_type="application/json")
    call = [operation.name, arguments]
    body, replayed = open_mind.shared(Replays.of).once(caller.name, key, call, run)
    headers = {"Idempotent-Replayed": "true"} if replayed else None
    return Response(body, headers=headers, media_type="application/json")


def _endpoint(operation: Operation, roles: tuple[Role, ...]) -> Callable[..., Any]:
    def admitted(request: Request) -> Token:
        # The API takes only a bearer token, and never the sign-in cookie.
        return guards.require(guards.bearer(request), *roles)

    async def endpoint(
        request: Request,
        token: Annotated[Token, Depends(admitted)],
        mind: Mind = None,
        key: Key = None,
    ) -> Response:
        open_mind = await run_in_threadpool(guards.mind_for, request, token, mind)
        arguments = await _arguments(request)
        return await run_in_threadpool(_answer, operation, token, open_mind, arguments, key)

    return endpoint


def _signal_endpoint(operation: Operation, roles: tuple[Role, ...]) -> Callable[..., Any]:
    """Return an endpoint that also takes webhooks, from senders that cannot all send a token."""

    async def endpoint(request: Request, mind: Mind = None, key: Key = None) -> Response:
        token = guards.require(await webhooks.sender_token(request), *roles)
        open_mind = await run_in_threadpool(guards.mind_for, request, token, mind)
        webhook = await run_in_threadpool(webhooks.webhook_of, await request.body(), token)
        if webhook is None:
            arguments = await _arguments(request)
            return await run_in_threadpool(_answer, operation, token, open_mind, arguments, key)
        taken = await run_in_threadpool(webhooks.take, webhook, token, open_mind)
        return Response(taken.model_dump_json(exclude_none=True), media_type="application/json")

    return endpoint


def _add(operation: Operation, *roles: Role) -> None:
    if not (operation.writes or operation.shows_code):
        roles = (*roles, "viewer")
    endpoint_for = _endpoint
    if operation.takes is requests.SignalRequest:
        roles, endpoint_for = (*roles, "alerts"), _signal_endpoint
    schema = schema_of(operation.takes)
    required = schema.get("required", ())
    body = {"required": bool(required), "content": {"application/json": {"schema": schema}}}
    described: dict[str, Any] = {"POST": {"requestBody": body}}
    # An operation that takes a list gets no GET, as query strings have no standard form for one.
    if not operation.writes and all(
        e.get("type") != "array" for e in schema["properties"].values()
    ):
        query = [
            {"name": name, "in": "query", "required": name in required, "schema": each}
            for name, each in schema["properties"].items()
        ]
        described["GET"] = {"parameters": query}
    for method, extra in described.items():
        router.add_api_route(
            f"/{operation.name}",
            endpoint_for(operation, roles),
            methods=[method],
            operation_id=operation.name if method == "POST" else f"get_{operation.name}",
            summary=operation.name,
            description=f"{operation.description} For the roles: {', '.join(roles)}.",
            tags=[roles[0]],
            response_model=operation.returns,
            openapi_extra=extra,
        )


for _operation in OPERATIONS.values():
    _add(_operation, "agent", "operator")
for _operation in OPERATORS_ONLY.values():
    _add(_operation, "operator")
