"""The context of one page request: its token, its mind, and helpers to build the response."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

from fastapi import BackgroundTasks, Depends, Form, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from worthwhile.engine import (
    ADJUSTMENTS,
    Engine,
    Home,
    Journal,
    Status,
    TaskState,
    minds_in,
    review_count,
    tasks_named,
)
from worthwhile.web import guards
from worthwhile.web.caching import Cached, Latest
from worthwhile.web.pages import templates
from worthwhile.web.site import OpenMind
from worthwhile.web.tokens import Token
from worthwhile.web.views import Views

T = TypeVar("T")


@dataclass
class _Visit:
    request: Request
    token: Token | None
    open_mind: OpenMind
    after_response: BackgroundTasks

    @property
    def home(self) -> Home:
        return self.open_mind.home

    @property
    def engine(self) -> Engine:
        return self.open_mind.engine

    @property
    def journal(self) -> Journal:
        return self.open_mind.journal

    @property
    def views(self) -> Views:
        return self.open_mind.shared(Views)

    @property
    def can_change(self) -> bool:
        return self.token is not None and self.token.role == "operator"

    @cached_property
    def minds(self) -> list[str]:
        """The slugs of the minds that this visitor may see."""
        return [self.token.mind] if self.token and self.token.mind else minds_in(self.home)

    @cached_property
    def status(self) -> Status:
        return self.engine.status()

    @cached_property
    def here(self) -> str:
        """The address that the page refreshes from, and that its forms return to."""
        url = self.request.url
        return f"{url.path}?{url.query}" if url.query else url.path

    @property
    def review_count(self) -> int:
        return review_count(self.journal)

    def read(self, cached: Cached[T]) -> Latest[T]:
        """Return what can be shown now, and have it recomputed if it is missing or out of date."""
        latest = cached.read(self.status)
        if latest.value is None or latest.as_of:
            # Only after the response, which would otherwise share the interpreter with the job.
            background = guards.site_of(self.request).background
            self.after_response.add_task(background.submit, cached.refresh)
        return latest

    def tasks(self, ids: Iterable[str | None]) -> dict[str, TaskState]:
        return tasks_named(self.journal, ids)

    def other(self, slug: str) -> OpenMind:
        """Return another mind, or refuse if the token does not cover it."""
        return guards.mind_for(self.request, self.token, slug)

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self._zone)

    @cached_property
    def _zone(self) -> Any:
        return self.engine.settings.zone

    def url(self, path: str, **query: object) -> str:
        """Return a link to a page of this mind, or of the mind that `query` names."""
        query = {"mind": self.home.mind, **query}
        if query["mind"] == guards.site_of(self.request).home.mind:
            del query["mind"]
        text = urlencode({name: each for name, each in query.items() if each not in (None, "")})
        return f"{path}?{text}" if text else path

    def render(self, template: str, **context: object) -> HTMLResponse:
        page = templates().get_template(template)
        return HTMLResponse(page.render(visit=self, adjustment_meanings=ADJUSTMENTS, **context))

    @property
    def is_from_a_page(self) -> bool:
        """Whether forms.js has sent the request, and not somebody's own program."""
        return self.request.headers.get("x-requested-with") == "forms.js"

    def redirect(self, path: str, **query: object) -> Response:
        """Answer a change by sending the browser to one of this mind's pages."""
        return self.redirect_to(self.url(path, **query))

    def redirect_to(self, url: str) -> Response:
        """Answer a change by sending the browser to a page that will reflect it."""
        self.views.show_change()
        # A script cannot read a redirect's address without fetching that page as well.
        if self.is_from_a_page:
            return JSONResponse({"location": url})
        return RedirectResponse(url, 303)


def admit(request: Request, after_response: BackgroundTasks, mind: str | None = None) -> _Visit:
    """Check a page request's token. Every page depends on this, so no change goes unchecked."""
    token = guards.bearer(request) or guards.signed_in(request)
    if request.method not in guards.READS:
        guards.require(token, "operator")
    elif token or not guards.is_local(request):
        guards.require(token, "viewer", "operator")
    return _Visit(request, token, guards.mind_for(request, token, mind), after_response)


Visit = Annotated[_Visit, Depends(admit)]
FormText = Annotated[str, Form()]
"""A field of a form."""
