"""GitHub's webhooks: workflow runs, check runs, Dependabot alerts and issues."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from pydantic import AliasPath, Field

from worthwhile.adapters.tables.options import ImportReport
from worthwhile.adapters.tables.words import Vocabulary
from worthwhile.adapters.webhooks.common import (
    Part,
    key_of,
    one_line,
    order_of,
    severity_of,
    text_of,
)
from worthwhile.core.alerts import Alert, AlertTerms, ListedAs, WebhookBody
from worthwhile.core.model import located, validated

GITHUB = "github"
MOST_ATTEMPTS = 1000
MOST_LABELS = 50
_FAILED = ("failure", "timed_out", "startup_failure")
_RAISED = ("opened", "created", "reopened", "reintroduced", "auto_reopened")
_SEVERITY_BY_PRIORITY = ("critical", "high", "medium", "low", "low")


def _at(*path: str, default: Any = "") -> Any:
    return Field(default, validation_alias=AliasPath(*path))


class _Event(Part):
    action: str = ""
    repository: str = _at("repository", "full_name")
    default_branch: str | None = _at("repository", "default_branch")


class _Run(Part):
    workflow_id: str
    name: str = ""
    display_title: str = ""
    head_branch: str = ""
    head_sha: str = ""
    head_repository: str | None = _at("head_repository", "full_name")
    run_number: int = Field(ge=0, le=10**12)
    run_attempt: int = Field(1, ge=0, lt=MOST_ATTEMPTS)
    conclusion: str = ""
    html_url: str = ""


class _Check(Part):
    name: str
    app_id: str | None = _at("app", "id")
    app: str | None = _at("app", "slug")
    branch: str | None = _at("check_suite", "head_branch")
    title: str | None = _at("output", "title")
    summary: str | None = _at("output", "summary")
    head_sha: str = ""
    conclusion: str = ""
    started_at: datetime | None = None
    html_url: str = ""
    details_url: str = ""


class _Dependabot(Part):
    number: str
    state: str
    package: str = _at("dependency", "package", "name")
    manifest: str = _at("dependency", "manifest_path")
    advisory: str = _at("security_advisory", "ghsa_id")
    summary: str = _at("security_advisory", "summary")
    description: str | None = _at("security_advisory", "description")
    severity: str = _at("security_advisory", "severity")
    patched: str | None = _at("security_vulnerability", "first_patched_version", "identifier")
    updated_at: datetime | None = None
    html_url: str = ""


class _Label(Part):
    name: str


class _Issue(Part):
    number: str
    title: str = ""
    body: str = ""
    state: str = "open"
    labels: list[_Label] = Field(default_factory=list)
    updated_at: datetime | None = None
    html_url: str = ""


def sender_of(body: Mapping[str, Any]) -> str | None:
    parts = ("sender", "repository", "security_advisory", *_READERS)
    return GITHUB if "zen" in body or any(isinstance(body.get(e), dict) for e in parts) else None


def read(body: Mapping[str, Any], sender: str) -> WebhookBody:
    event = validated(_Event, body)
    part = next((name for name in _READERS if body.get(name)), None)
    found: Alert | str = "it is no finished run or check, Dependabot alert or issue"
    if part and "comment" not in body:
        with located(part):
            found = _READERS[part](event, body[part])
    return (
        WebhookBody(sender, (), (found,))
        if isinstance(found, str)
        else WebhookBody(sender, (found,))
    )


def _verdict(event: _Event, conclusion: str) -> bool | None:
    """Return whether a run has failed, or None if it shows neither that nor success."""
    is_over = event.action == "completed" and conclusion in (*_FAILED, "success")
    return conclusion in _FAILED if is_over else None


def _severity_on(event: _Event, repository: str, branch: str) -> dict[str, Any]:
    is_main = repository == event.repository and branch == (event.default_branch or branch)
    return severity_of("high" if is_main else "low")


def _workflow(event: _Event, given: Any) -> Alert | str:
    run = validated(_Run, given)
    if (failed := _verdict(event, run.conclusion)) is None:
        return "the run has neither failed nor passed"
    repository = run.head_repository or event.repository
    labels = {"repository": repository, "commit": run.head_sha, "conclusion": run.conclusion}
    summary = f"{run.name or 'A workflow'} fails on {run.head_branch}"
    return Alert(
        key=key_of(GITHUB, repository, "workflow", run.workflow_id, run.head_branch),
        sender=GITHUB,
        firing=failed,
        **_severity_on(event, repository, run.head_branch),
        text=text_of(summary, [run.html_url], labels, run.display_title),
        terms=AlertTerms(order=run.run_number * MOST_ATTEMPTS + run.run_attempt),
    )


def _check(event: _Event, given: Any) -> Alert | str:
    check = validated(_Check, given)
    if check.app == "github-actions":
        return "a check of GitHub Actions repeats its workflow run, which is what counts"
    if (failed := _verdict(event, check.conclusion)) is None:
        return "the check has neither failed nor passed"
    # A commit from a fork has no branch.
    branch = check.branch or check.head_sha[:12]
    labels = {"repository": event.repository, "commit": check.head_sha, "app": check.app or ""}
    about = "\n".join(filter(None, (check.title, check.summary)))
    links = check.html_url, check.details_url
    return Alert(
        key=key_of(GITHUB, event.repository, "check", check.app_id or "", check.name, branch),
        sender=GITHUB,
        firing=failed,
        **_severity_on(event, event.repository, branch),
        text=text_of(f"{check.name} fails on {branch}", links, labels, about),
        terms=AlertTerms(order=order_of(check.started_at)),
    )


def _dependabot(event: _Event, given: Any) -> Alert | str:
    if not isinstance(given, dict) or "security_advisory" not in given:
        return "of GitHub's security alerts, only Dependabot's are read"
    alert = validated(_Dependabot, given)
    labels = {
        "repository": event.repository,
        "manifest": alert.manifest,
        "advisory": alert.advisory,
        "severity": alert.severity,
        "fixed_in": alert.patched or "",
    }
    summary = f"{alert.package}: {alert.summary}"
    return Alert(
        key=key_of(GITHUB, event.repository, "dependabot", alert.number),
        sender=GITHUB,
        firing=alert.state == "open",
        **severity_of(alert.severity),
        text=text_of(summary, [alert.html_url], labels, alert.description or ""),
        terms=AlertTerms(order=order_of(alert.updated_at), is_edit=event.action not in _RAISED),
    )


def _issue(event: _Event, given: Any) -> Alert | str:
    issue = validated(_Issue, given)
    if "pull_request" in given:
        return "a pull request is no issue"
    labels = tuple(one_line(each.name) for each in issue.labels[:MOST_LABELS])
    priority = Vocabulary({}, ImportReport()).priority_among(labels)
    number, name = one_line(issue.number), one_line(f"{event.repository}#{issue.number}")
    address = issue.html_url or f"https://github.com/{event.repository}/issues/{number}"
    named = {"issue": name, "labels": " ".join(labels)}
    return Alert(
        key=key_of(GITHUB, event.repository, "issue", number),
        sender=GITHUB,
        firing=issue.state == "open" and event.action not in ("deleted", "transferred"),
        **severity_of("medium" if priority is None else _SEVERITY_BY_PRIORITY[priority]),
        text=text_of(issue.title, [issue.html_url], named, issue.body),
        terms=AlertTerms(
            order=order_of(issue.updated_at),
            is_edit=event.action not in _RAISED,
            labels=labels,
            issue=ListedAs(task_ids=(number, name), tracker_refs=(number, one_line(address))),
        ),
    )


_READERS: dict[str, Callable[[_Event, Any], Alert | str]] = {
    "workflow_run": _workflow,
    "check_run": _check,
    "alert": _dependabot,
    "issue": _issue,
}
