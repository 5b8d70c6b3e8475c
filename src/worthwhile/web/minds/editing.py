"""The editor, the history, import and export: the same pages for a mind and for a template."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from worthwhile.adapters.personalities import as_yaml, uploaded_personality
from worthwhile.core.errors import InputError
from worthwhile.core.times import show_duration
from worthwhile.engine import Editor, Minds
from worthwhile.persona.changes import EditConflictError, fate
from worthwhile.persona.personality import ENDS
from worthwhile.persona.standing import Fear, Goal
from worthwhile.web import guards
from worthwhile.web.conflicts import OnPage, require_unchanged
from worthwhile.web.minds import form
from worthwhile.web.minds.labels import label_of
from worthwhile.web.minds.ownership import owns_home, require_owner
from worthwhile.web.visit import Visit

PERSONALITY, TEMPLATES = "/minds/personality", "/minds/templates"
VERSIONS_SHOWN = 20
_BLANK: dict[str, Any] = {"id": form.NEW, "description": "", "weight": 0.7}
router = APIRouter()
Number = Annotated[int | None, Query(ge=0)]


@dataclass(frozen=True)
class _Subject:
    editor: Editor
    name: str
    path: str
    is_template: bool
    locked: str | None
    """Why this visitor cannot change it."""


def _subject(visit: Visit) -> _Subject:
    name = visit.request.path_params.get("name")
    if name is None:
        mind = visit.engine.mind
        locked = None if visit.can_change else "Sign in as the operator to change it."
        if mind.status == "archived":
            locked = "The mind is archived. Enable it to change it."
        return _Subject(mind, mind.slug, PERSONALITY, False, locked)
    if visit.request.method not in guards.READS:
        require_owner(visit)
    editor = Minds(visit.home).template(name)
    name = editor.current().name
    locked = None if owns_home(visit) else "Sign in with the server's own token to change it."
    return _Subject(editor, name, f"{TEMPLATES}/{name}", True, locked)


Subject = Annotated[_Subject, Depends(_subject)]


class Draft(BaseModel):
    base: int
    fields: dict[str, str]
    note: str = ""
    overwrite: list[str] | bool = False
    """The fields in which this draft wins over a change by others. True stands for all."""
    warned_at: int | None = None
    """The version that its author was warned of. What was changed later is a new conflict."""

    def changes(self, editor: Editor) -> dict[str, Any]:
        return form.changes_from(self.fields, editor.version(self.base).personality)

    def consent(self, editor: Editor) -> list[str]:
        """Return the fields that may be overwritten."""
        if self.overwrite is True:
            try:
                editor.preview(self.changes(editor), base=self.base)
            except EditConflictError as error:
                return list(error.theirs)
        fields = self.overwrite if isinstance(self.overwrite, list) else []
        later = () if self.warned_at is None else editor.diff(self.warned_at)
        return [name for name in fields if not any(_overlap(name, each.field) for each in later)]


def _overlap(path: str, other: str) -> bool:
    return f"{path}.".startswith(f"{other}.") or other.startswith(f"{path}.")


def _render(visit: Visit, name: str, **context: object) -> Response:
    return visit.render(f"minds/{name}.html", label_of=label_of, **context)


def _conflict(error: EditConflictError, editor: Editor) -> Response:
    """Refuse a draft, and name the fields that its author may choose to overwrite."""
    fields = {path: label_of(path) for path in error.theirs}
    told = "; ".join(f"{fields[path]} was {fate(value)}" for path, value in error.theirs.items())
    message = f"Someone else has saved since you began. {told}."
    refusal = {"error": "conflict", "message": message, "fields": fields}
    return JSONResponse(refusal | {"version": editor.version().number}, 409)


@router.get("")
def editor(visit: Visit, subject: Subject, saved: bool = False, base: Number = None) -> Response:
    """Show the latest version, or the `base` that an unsaved draft began from."""
    return _render(
        visit,
        "editor",
        subject=subject,
        version=subject.editor.version(base),
        latest=subject.editor.version().number,
        preview=subject.editor.preview(),
        saved=saved,
        ends=ENDS,
        blanks={"goals": Goal.model_construct(**_BLANK), "fears": Fear.model_construct(**_BLANK)},
        keyword_lines=form.keyword_lines,
        show_duration=show_duration,
    )


@router.post("/preview")
def preview(visit: Visit, subject: Subject, draft: Draft) -> Response:
    editor, consent = subject.editor, draft.consent(subject.editor)
    try:
        found = editor.preview(draft.changes(editor), base=draft.base, overwrite=consent)
    except EditConflictError as error:
        return _conflict(error, editor)
    return _render(visit, "preview", preview=found)


@router.post("")
def save(visit: Visit, subject: Subject, draft: Draft) -> Response:
    editor, note = subject.editor, draft.note.strip() or None
    changes, before = draft.changes(editor), editor.version().number
    try:
        saved = editor.edit(changes, base=draft.base, note=note, overwrite=draft.consent(editor))
    except EditConflictError as error:
        return _conflict(error, editor)
    if note and saved.number == before and visit.is_from_a_page:
        raise InputError("note: nothing has changed, so there is no new version to keep it with")
    return JSONResponse({"location": visit.url(subject.path, saved=1)})


@router.get("/history")
def history(
    visit: Visit, subject: Subject, upto: Number = None, before: Number = None, after: Number = None
) -> Response:
    editor = subject.editor
    top = editor.version(upto).number
    return _render(
        visit,
        "history",
        subject=subject,
        latest=editor.version().number,
        versions=[editor.version(n) for n in range(top, max(top - VERSIONS_SHOWN, -1), -1)],
        before=before,
        after=after,
        compared=None if before is None else editor.diff(before, after),
    )


@router.post("/restore")
def restore(
    visit: Visit, subject: Subject, number: Annotated[int, Form()], shown: OnPage
) -> Response:
    with visit.journal.lock:
        require_unchanged("version", shown, subject.editor.version().number)
        subject.editor.restore(number)
    return visit.redirect(f"{subject.path}/history")


@router.get("/export")
def export(subject: Subject, version: Number = None) -> Response:
    number = subject.editor.version(version).number
    return Response(
        as_yaml(subject.editor.export(number)),
        media_type="application/yaml",
        headers={"Content-Disposition": f'attachment; filename="{subject.name}-{number}.yaml"'},
    )


@router.post("/import")
def import_(
    visit: Visit, subject: Subject, file: UploadFile, base: Annotated[int, Form()]
) -> Response:
    data = uploaded_personality(file.filename or "the file", file.file.read())
    subject.editor.import_(data, base=base)
    return visit.redirect(f"{subject.path}/history")
