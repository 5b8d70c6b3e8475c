"""Routes that need no token: signing in and out, and the pages' scripts and styles."""

import gzip
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from worthwhile.web import guards
from worthwhile.web.pages import asset, asset_names, templates

router = APIRouter()
_TYPES = {"css": "text/css", "js": "text/javascript"}
COOKIE_SECONDS = 30 * 86400


@router.get("/sign-in")
def sign_in_page() -> HTMLResponse:
    return HTMLResponse(templates().get_template("sign_in.html").render(message=None))


@router.post("/sign-in")
def sign_in(request: Request, token: Annotated[str, Form()]) -> Response:
    secret = token.strip()
    found = guards.site_of(request).token(secret)
    if found is None or found.role not in ("viewer", "operator"):
        raise HTTPException(401, "that is not an operator's or a viewer's token for this server")
    response = RedirectResponse("/", 303)
    secure = request.url.scheme == "https"
    name = guards.cookie_name(request)
    response.set_cookie(name, secret, COOKIE_SECONDS, httponly=True, secure=secure, samesite="lax")
    return response


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    response = RedirectResponse("/", 303)
    response.delete_cookie(guards.cookie_name(request))
    return response


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(asset(name).encode(), 5)


@router.get("/static/{name}")
def static(request: Request, name: str) -> Response:
    """Serve a static file. Its URL holds its digest, so a browser may cache it for ever."""
    if name not in asset_names():
        raise HTTPException(404, "there is no such file")
    kind = _TYPES[name.rpartition(".")[2]]
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset(name), 200, headers, kind)
    return Response(_compressed(name), 200, headers | {"Content-Encoding": "gzip"}, kind)
