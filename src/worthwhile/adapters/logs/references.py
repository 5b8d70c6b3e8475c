"""Finding what may be a task's id in a prompt, a branch's name or a tag."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

TASK_TAG = "task:"
_LONGEST_PROMPT = 50_000
_WORD = "issue|task|ticket|bug|story"
# Under a key such as `agent.task`, frameworks put the whole prompt.
_TASK_KEY = re.compile(
    rf"(?:worthwhile[._])?(?:{_WORD}|jira)"
    rf"|(?:\w+\.)?(?:worthwhile_)?(?:{_WORD}|jira)[._ -]?(?:id|key|number)",
    re.IGNORECASE,
)
_ID = re.compile(r"[!-~]{1,256}")
_NUMBERED_TAG = re.compile(rf"(?:{_WORD}|gh)[-_](\d+)", re.IGNORECASE)
_BRANCH_KEY = re.compile(r"(?:\w+[._])?branch|vcs\.(?:repository\.)?ref\.(?:head\.)?name", re.I)
_PAIR = re.compile(r"([^:=]+)[:=]\s*(.+)")

_HEADING = re.compile(r"^ ?Task (\S+?)(?:: |:?$)", re.MULTILINE)
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_ADDRESS = re.compile(r"https?://[^\s<>()\[\]]++")
_ISSUE_PATH = re.compile(
    r"/([\w.-]++/[\w.-]++)(?:/-)?/issues/(\d+)|(?:/browse/|/issue/|selectedIssue=)(\w++-\d+)"
)
# These scripts put no spaces between words.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3000-\u9fff\uac00-\ud7af]+")
_NOT_AN_ISSUE = re.compile(
    r"\b(?:PR|MR|pull(?: request)?|merge request|step|line|item|option|point|number|no\.|attempt"
    r"|try|run|build|job|frame|test|comment|question|rule|order|invoice"
    r"|image|screenshot|figure|attachment|pasted text"
    r"|colou?r|background|fill|stroke|solid)s?(?: to| is)?:? ?#\w+"
    r"|#1 (?:priority|goal|concern|reason|cause|rule)",
    re.IGNORECASE,
)
# The end of an id. What goes on from here is a date, a version, a time or a share.
_END = r"(?![\w%]|[-./:]\d)"
_MARKED = re.compile(
    rf"(?<![\w&/#])(?:(?P<repository>[\w.-]++/[\w.-]++)?#|gh-)(?P<number>\d++){_END}"
    rf"|\b(?:{_WORD})s?(?:[ -](?:number|no\.|id))?:?[ #-]?(?P<worded>\d++(?:\.\d++)*+){_END}"
    r"(?P<more>(?:(?:,|,? and| &) \d++\b)*+)",
    re.IGNORECASE,
)
_NAMED = re.compile(rf"(?:\b(?:{_WORD}):? [`'\"]|\b(?:{_WORD}):? |(?<!\w)#)(\w++)(?![-.]\w)", re.I)
_NAME = re.compile(r"(?<![\w/.-])\w++(?:[-.]\w++)*+(?!/)")

_BRANCH_NUMBER = re.compile(
    rf"(?:(?P<word>(?<![a-z])(?:{_WORD}|gh)s?[-_/#]*+|#)|^|/"
    r"|(?:^|/)(?:fix(?:es)?|bugfix|hotfix|feat(?:ure)?)[-_])"
    r"(?P<numbers>\d++(?:[-_./]\d++(?![a-z]))*+)(?![a-z]|\.x)"
)
_DATE_OR_VERSION = re.compile(
    r"(?:19|20)\d\d[-_/]\d\d?(?!\d).*|\d\d?[-_/]\d\d(?!\d).*|(?:19|20)\d{6}.*|.*\..*"
)
_NOT_FOR_ISSUES = re.compile(
    r"(?:^|/)(?:releases?|rel|versions?|v|stable|sprints?|milestones?|week|backups?|archive|pr|pull"
    r"|dependabot|renovate|snapshots?|nightly|builds?|deploy)/"
)


@dataclass(frozen=True, slots=True)
class PromptReferences:
    """What a prompt may call tasks, in lower case."""

    heading: str
    """The id in the heading that `run` gives a prompt, which outweighs the issue's own text."""
    marked: frozenset[str]
    """The numbers that are written as issues: `412`, or `owner/repository#412`."""
    names: frozenset[str]
    """The words that are no ordinary words, such as `proj-12`, or that follow "task"."""


def in_prompt(prompt: str) -> PromptReferences:
    text = _CODE.sub(" ", prompt[:_LONGEST_PROMPT])
    headings = _HEADING.findall(text)  # Several are the steps of a plan.
    text = _ADDRESS.sub(_as_reference, _UNSPACED.sub(r" \g<0> ", text))
    text = _NOT_AN_ISSUE.sub(" ", text).lower()
    marked = set()
    for each in _MARKED.finditer(text) if any(map(text.__contains__, "0123456789")) else ():
        number = each["number"] or each["worded"]
        marked.add(f"{each['repository']}#{number}" if each["repository"] else number)
        marked.update(re.findall(r"\d+", each["more"] or ""))
    names = {name for name in _NAME.findall(text) if is_distinctive(name)}
    names.update(name for name in _NAMED.findall(text) if not name.isdigit())
    return PromptReferences(
        headings[0].lower() if len(headings) == 1 else "", frozenset(marked), frozenset(names)
    )


def _as_reference(address: re.Match[str]) -> str:
    issue = _ISSUE_PATH.search(address[0])
    return " " if issue is None else f" {issue[3] or f'{issue[1]}#{issue[2]}'} "


def is_distinctive(name: str) -> bool:
    """Return whether an id is unlikely to turn up by chance, as a word or a number would."""
    return not name.isalpha() and any(map(str.isalpha, name))


def numbers_in_branch(branch: str) -> Iterator[str]:
    """Yield the numbers that stand where an issue's does: `fix/412-x`, `412-x`, `x-issue-412`."""
    for found in _BRANCH_NUMBER.finditer(branch):
        numbers = re.split(r"[-_/]", found["numbers"])
        if _NOT_FOR_ISSUES.search(branch[: found.start() + 1]):
            continue
        if found["word"]:
            yield numbers[0]
        elif not _DATE_OR_VERSION.fullmatch(found["numbers"]):
            rest = found["numbers"].removeprefix(numbers[0])[1:]
            yield from numbers[:1] if _DATE_OR_VERSION.fullmatch(rest) else numbers


def names_in_branch(branch: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each run of a branch's words, longest first."""
    words = list(re.finditer(r"[^\W_]+(?:\.\d+)*", branch[:250]))
    for length in range(len(words), 0, -1):
        for first, last in zip(words, words[length - 1 :], strict=False):
            yield first.start(), last.end()


def number_in_tag(tag: str) -> str | None:
    """Return the number of a tag such as `issue-412`."""
    found = _NUMBERED_TAG.fullmatch(tag)
    return found[1] if found else None


def labelled(
    attributes: Iterable[tuple[str, object]], tags: Iterable[str] = ()
) -> tuple[str, tuple[str, ...]]:
    """Return the branch and the tags. Every way to name a task becomes `task:ID`."""
    pairs, branch, found = list(attributes), "", []
    for tag in tags:
        pair = _PAIR.fullmatch(tag)
        if pair and _role_of(pair[1]):
            pairs.append((pair[1], pair[2]))
        else:
            found.append(tag)
    for key, value in pairs:
        role = _role_of(key)
        if role and type(value) in (str, int) and (name := str(value).strip()):
            if role != TASK_TAG:
                branch = name
            elif _ID.fullmatch(name):
                found.append(TASK_TAG + name)
    return branch, tuple(found)


@lru_cache(maxsize=1024)
def _role_of(key: str) -> str | None:
    if _TASK_KEY.fullmatch(key):
        return TASK_TAG
    return "branch" if _BRANCH_KEY.fullmatch(key) else None
