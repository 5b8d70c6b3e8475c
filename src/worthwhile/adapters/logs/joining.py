"""Deciding which task a call was for: by its tag, else its branch, else its first prompt."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from worthwhile.adapters.logs.calls.record import SessionStart
from worthwhile.adapters.logs.references import (
    TASK_TAG,
    PromptReferences,
    is_distinctive,
    names_in_branch,
    number_in_tag,
    numbers_in_branch,
)
from worthwhile.audit.records import Basis
from worthwhile.core.changes import BRANCH_FOLDER, branch_of
from worthwhile.core.task import Task

_NUMBER = re.compile(r"(?:(.+)#)?(\d+(?:\.\d+)*)")
_KEY = re.compile(r"([a-z]\w*)-\d+")
_LONGEST_ID = 256


class Join(NamedTuple):
    task_id: str | None
    basis: str
    """How the task was found, or why none was."""


class _Absent(NamedTuple):
    """A reference that is surely to a task, but to none of the backlog's."""

    name: str
    reason: str = Basis.NOT_IN_BACKLOG


Named = set[str | _Absent]


class Joiner:
    """Finds tasks. With no backlog, only a `task:` tag or a `worthwhile/` branch names one."""

    def __init__(self, tasks: Sequence[Task] | None, places: Collection[str]) -> None:
        self._has_backlog = tasks is not None
        self._ids: dict[str, list[str]] = defaultdict(list)
        self._branches = {branch_of(task.id): task.id for task in tasks or ()}
        self._numbered: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each number, the tasks that have it, and their repositories."""
        for task in tasks or ():
            self._ids[task.id.lower()].append(task.id)
            if found := _NUMBER.fullmatch(task.id.lower().removeprefix("#")):
                project = task.project if task.source == "github" else None
                self._numbered[found[2]].append((task.id, (found[1] or project or "").lower()))
        self._projects = {key[1] for name in self._ids if (key := _KEY.fullmatch(name))}
        repositories = {each for same in self._numbered.values() for _, each in same if each}
        self._located = {r for r in repositories if any(_is_in(r, place) for place in places)}
        """The repositories that some session is known to have worked in."""

    def join(self, tags: Sequence[str], branch: str, start: SessionStart) -> Join:
        # A worktree's folder may not name its repository, while the prompt does.
        cited = [each for each in start.prompt.marked if "#" in each] if start.prompt else []
        place = start.place and " ".join([start.place, *cited])
        by_tags, by_prompt = self._by_tags(tags), self._by_prompt(start.prompt, place)
        for basis, named in (
            (Basis.TAG, set(filter(self._may_be_ours, by_tags))),
            (Basis.BRANCH, _narrowed(self._by_branch(branch, place), by_prompt)),
            (Basis.PROMPT, by_prompt),
            (Basis.PROMPT, self._by_prompt(start.inherited, place)),
        ):
            tasks = [each for each in named if isinstance(each, str)]
            if tasks:
                return Join(tasks[0], basis) if len(named) == 1 else Join(None, Basis.AMBIGUOUS)
            if named:
                return Join(None, min(each.reason for each in named if isinstance(each, _Absent)))
        return Join(None, Basis.NOT_IN_BACKLOG if by_tags else Basis.UNNAMED)

    def _may_be_ours(self, named: str | _Absent) -> bool:
        """Return whether a tag has the form of the backlog's ids. Frameworks have their own too."""
        if isinstance(named, str):
            return True
        name = named.name.lower().lstrip("#")
        return bool(self._by_name(name) or (self._numbered and _NUMBER.fullmatch(name)))

    def _exactly(self, name: str) -> Named:
        """Return the task with this id. Letter case counts only between ids that differ in it."""
        alike = self._ids.get(name.lower(), ())
        return {name} if name in alike else set(alike)

    def _stated(self, name: str) -> Named:
        """Return the task for something that is known to be an id."""
        if not self._has_backlog:
            return {name[:_LONGEST_ID]}
        return self._exactly(name) or self._by_number(name.lower().lstrip("#")) or {_Absent(name)}

    def _by_number(self, reference: str, place: str = "") -> Named:
        """Return the tasks for `412` or `owner/repository#412`. Every repository has a 412."""
        repository, _, number = reference.rpartition("#")
        tasks = self._numbered.get(number, ())
        if repository:
            fitting = {task for task, own in tasks if own in ("", repository)}
        else:
            here = {task for task, own in tasks if own and _is_in(own, place)}
            fitting = here or {task for task, own in tasks if not place or own not in self._located}
        return {*fitting} if fitting or not tasks else {_Absent(reference, Basis.OTHER_PROJECT)}

    def _by_tags(self, tags: Iterable[str]) -> Named:
        stated = [tag.removeprefix(TASK_TAG) for tag in tags if tag.startswith(TASK_TAG)]
        if stated:
            return set().union(*map(self._stated, stated))
        return set().union(*map(self._by_plain_tag, tags))

    def _by_plain_tag(self, tag: str) -> Named:
        number = number_in_tag(tag)
        named = self._exactly(tag) or self._exactly(tag.lstrip("#"))
        return named or (self._by_number(number) if number else set())

    def _by_branch(self, branch: str, place: str) -> Named:
        branch = branch.removeprefix("refs/heads/")
        if branch in self._branches:
            return {self._branches[branch]}
        folder, _, rest = branch.partition("/")
        if folder == BRANCH_FOLDER and rest:
            if not self._has_backlog:
                return self._stated(rest)
            return self._within(branch.lower(), place) or {_Absent(rest)}
        return self._within(branch.lower(), place) if self._has_backlog else set()

    def _within(self, branch: str, place: str) -> Named:
        for whole in (branch, branch.rpartition("/")[2]):
            if whole in self._ids and not _NUMBER.fullmatch(whole):
                return self._exactly(whole)
        named: Named = set()
        rest = branch
        for start, end in names_in_branch(branch):
            name = rest[start:end]
            if is_distinctive(name) and (found := self._by_name(name)):
                named |= found
                # So that no shorter id or number is found inside this one.
                rest = rest[:start] + "~" * len(name) + rest[end:]
        return named.union(*(self._by_number(each, place) for each in numbers_in_branch(rest)))

    def _by_name(self, name: str) -> Named:
        key = _KEY.fullmatch(name)
        is_key = key is not None and key[1] in self._projects
        return self._exactly(name) or ({_Absent(name)} if is_key else set())

    def _by_prompt(self, prompt: PromptReferences | None, place: str) -> Named:
        if prompt is None or not self._has_backlog:
            return set()
        if prompt.heading in self._ids:
            return self._exactly(prompt.heading)
        named: Named = set().union(*map(self._by_name, prompt.names))
        for each in prompt.marked:
            # Backlog.md's `task-7` is also written "task 7".
            found = self._by_number(each, place) or self._exactly(f"task-{each}")
            named |= found or ({_Absent(each)} if self._numbered else set())
        return named


def _narrowed(named: Named, by_prompt: Named) -> Named:
    """Return the one of a branch's tasks that the prompt names too, if it names no other."""
    return by_prompt if len(by_prompt) == 1 and by_prompt <= named else named


def _is_in(repository: str, place: str) -> bool:
    """Return whether a working folder or an address has the repository's name in it."""
    name = re.escape(repository.rpartition("/")[2])
    return re.search(rf"(?<![a-z0-9]){name}(?![a-z0-9])", place.lower()) is not None
