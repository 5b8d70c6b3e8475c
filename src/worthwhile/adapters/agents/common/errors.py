"""Tells an outage from other errors, by the error's HTTP status, name or wording."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser
from tzlocal import get_localzone

from worthwhile.core.outages import Cause, Outage
from worthwhile.core.text import brief_line
from worthwhile.core.times import EPOCH, duration

LONGEST_MESSAGE = 300
LONGEST_SEARCHED = 6000
LAST_LINES = 3
_STATUS = re.compile(
    r"""(?:status(?:[ _]?code)?|error(?: code)?|http(?:/[\d.]+)?|"code")["':= ]+\(?([45]\d\d)\b"""
    r"|\b([45]\d\d):? (?:too many|rate.limit|unauthorized|internal server|bad gateway)",
    re.IGNORECASE,
)
# The first cause that matches counts, since a provider sends 429 for an empty account too.
_WORDINGS = {
    Cause.NO_CREDIT: r"credit balance|(?:out of|insufficient|no more) (?:credit|fund|balance)"
    r"|insufficient_quota|billing[_ ](?:error|hard limit)|payment required",
    Cause.QUOTA: r"usage limit|spend[_ ]limit|hit your [\w -]{0,20}limit|quota.?(?:exceeded|error)"
    r"|(?:exceeded|exhausted) your [\w ]{0,20}(?:quota|capacity)|(?:hour|weekly|session) limit",
    Cause.BAD_KEY: r"(?:invalid|incorrect|missing|expired)[\w _-]{0,12}(?:api.?key|credentials)"
    r"|api.?key (?:is )?(?:not valid|missing|expired)|auth(?:entication)?[_ ]?(?:error|failed)"
    r"|not logged in|run /login|(?:oauth|access|refresh) token|set an auth method"
    r"|PermissionDeniedError|environment variable: \W?\w+_KEY",
    Cause.RATE_LIMIT: r"rate[_ ]?limit(?:[_ ]?(?:error|exceeded|reached)|ed)|too many requests"
    r"|resource[_ ](?:has been )?exhausted",
    Cause.CONNECTION: r"connection ?(?:error|reset|refused|closed)|stream disconnected"
    r"|ECONN(?:RESET|REFUSED)|ENOTFOUND|fetch failed|(?:unable to|cannot) connect to"
    r"|error: terminated|request timed out|(?:^|litellm\.)Timeout\b|error sending request",
    Cause.PROVIDER: r"overloaded|at capacity|high demand|server[_ ]?(?:had an )?error"
    r"|service ?unavailable|bad ?gateway",
}
_PATTERNS = {cause: re.compile(words, re.IGNORECASE) for cause, words in _WORDINGS.items()}
_BY_STATUS = {401: Cause.BAD_KEY, 402: Cause.NO_CREDIT, 403: Cause.BAD_KEY, 408: Cause.CONNECTION}
_ONLY_PROVIDERS_SAY = (Cause.NO_CREDIT, Cause.QUOTA, Cause.RATE_LIMIT)
_NAMES_A_PROVIDER = re.compile(
    r"api.?(?:error|key)|litellm|anthropic|openai|overloaded_error|not logged in", re.IGNORECASE
)
# A test runner's or compiler's line. These quote any wording from the code that they check.
_TEST_OUTPUT = re.compile(
    r"^\W*(?:FAIL|not ok |\d+ (?:failed|failing)|\S+\.\w+[:(]\d)|\d (?:passed|passing)"
    r"|\b[Aa]ssert|\b[Ee]xpected\b|\b[Tt]est(?:s?[_/:]|[A-Z])|[._](?:test|spec)\."
)
# How Claude Code, Gemini CLI, opencode and LiteLLM begin the error of a failed model call.
_API_ERROR = re.compile(r"\[?(?:litellm\.)?API ?\w*Error\b")
_BAD_REQUEST = re.compile(
    r"context.?(?:window|length)|too (?:long|large)|token (?:count|limit)|output token|not.?found"
    r"|invalid.?(?:argument|request)|bad.?request|failed_precondition|safety|(?:content|usage).?policy",
    re.IGNORECASE,
)
_NEVER_CONNECTED = re.compile(
    r"refused|ENOTFOUND|fetch failed|connect to|error sending request", re.IGNORECASE
)

_SECONDS_SINCE_1970 = re.compile(r"\|(\d{10})\b")
_UNIT = r"(?:days?|hours?|minutes?|seconds?|mins?|secs?|[dhms])(?![a-z])"
_WAIT = re.compile(
    rf"(?:retry|try again|resets?) (?:in|after) ((?:\d+(?:\.\d+)?\s*{_UNIT}\s*)+)", re.IGNORECASE
)
_MOMENT = re.compile(
    r"(?:again at|resets(?: at| on)?) ([\w ,:]{0,30}?\d\s*[ap]m|[\w ,-]{0,30}?\d:\d\d)"
    r"(?:\s*\(?(UTC|\w+/[\w/+-]+))?",
    re.IGNORECASE,
)


def outage_in(message: str, status: int | None = None, *, retryable: bool = False) -> Outage | None:
    """Return the outage that an agent's error describes, or None if it is of another kind.

    A failed model call with no status is the provider's fault, unless it blames the request.
    `retryable` is whether the agent says that the same call could succeed later.
    """
    cause, status = _cause_of(message, status)
    is_api_error = not status and _API_ERROR.match(message) and not _BAD_REQUEST.search(message)
    if cause is None and not (retryable or is_api_error):
        return None
    resets_at = reset_in(message[:LONGEST_SEARCHED])
    return Outage(cause=cause or Cause.PROVIDER, message=brief(message), resets_at=resets_at)


def _cause_of(message: str, status: int | None = None) -> tuple[str | None, int | None]:
    """Return the cause that an error's status or wording gives, and that status."""
    message = message[:LONGEST_SEARCHED]
    if not status and (found := _STATUS.search(message)):
        status = int(found[1] or found[2])
    worded = next((cause for cause, words in _PATTERNS.items() if words.search(message)), None)
    if worded in (Cause.NO_CREDIT, Cause.QUOTA) or (worded, status) == (Cause.BAD_KEY, 400):
        return worded, status
    return _of_status(status) if status else worded, status


def outage_at_the_end(output: str) -> Outage | None:
    """Return the outage in the last lines of any program's output, if it is plainly a provider's.

    The task's own code may also print `connection refused` or `500`, so most causes count only on
    a line that names a provider, and none counts if test output comes with it or after it.
    """
    lines = [line[:LONGEST_SEARCHED] for line in output.splitlines() if line.strip()]
    for line in reversed(lines[-LAST_LINES:]):
        if _TEST_OUTPUT.search(line):
            return None
        cause, _ = _cause_of(line)
        if cause in _ONLY_PROVIDERS_SAY or (cause and _NAMES_A_PROVIDER.search(line)):
            return outage_in(line)
    return None


def _of_status(status: int) -> str | None:
    if status == 429:
        return Cause.RATE_LIMIT
    return Cause.PROVIDER if status >= 500 else _BY_STATUS.get(status)


def was_cut(outage: Outage | None) -> bool:
    """Return whether a call may have reached the provider before its connection broke."""
    if outage is None or outage.cause != Cause.CONNECTION:
        return False
    return not _NEVER_CONNECTED.search(outage.message)


def brief(message: str) -> str:
    """Return a message as one short line of printable text."""
    return brief_line(message, LONGEST_MESSAGE)


def from_seconds(seconds: int) -> datetime | None:
    """Return the time that an agent gives as seconds since 1970, if it is one."""
    return EPOCH + timedelta(seconds=seconds) if 0 < seconds < 10**11 else None


def reset_in(message: str, now: datetime | None = None) -> datetime | None:
    """Return when a message says that the provider will serve again."""
    now = now or datetime.now(UTC)
    with suppress(ValueError, OverflowError, ZoneInfoNotFoundError):
        if found := _SECONDS_SINCE_1970.search(message):
            return from_seconds(int(found[1]))
        if found := _WAIT.search(message):
            return now + duration(found[1])
        if found := _MOMENT.search(message):
            return _next(found[1], ZoneInfo(found[2]) if found[2] else get_localzone(), now)
    return None


def _next(words: str, zone: tzinfo, now: datetime) -> datetime | None:
    """Return the next time that matches words such as `4am`, `Fri 9:00am` or a full date."""
    today = now.astimezone(zone).replace(hour=0, minute=0, second=0, microsecond=0)
    for day in (today, today + timedelta(days=1)):
        moment = parser.parse(words, default=day, ignoretz=True).replace(tzinfo=zone)
        # A time that has only just passed was rounded down. It does not mean tomorrow.
        if moment > now - timedelta(minutes=5):
            return moment.astimezone(UTC)
    return None
