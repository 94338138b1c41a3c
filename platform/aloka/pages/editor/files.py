"""Saving a draft's text, and adding, renaming and deleting its files."""

from typing import Annotated, Literal, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from pydantic import BaseModel, Field, ValidationError

from aloka.access import UserRequest
from aloka.pages.editor.answers import Json, about_draft
from aloka_sandbox.limits import KB
from aloka_tournaments.editor import draft_files
from aloka_tournaments.editor.saving import Edit, original_of, save_edits
from aloka_tournaments.models import Draft
from aloka_tournaments.refusals import RefusedError

HISTORY_LENGTH = 16
_JSON_GROWTH = 6  # A control character is sent as \u0001.

_Tab = Annotated[str, Field(pattern=r"^[0-9a-f]{1,32}$")]
_Number = Annotated[int, Field(ge=1, lt=2**53)]
_History = Annotated[list[tuple[_Tab, _Number]], Field(min_length=1, max_length=HISTORY_LENGTH)]
_Message = TypeVar("_Message", bound=BaseModel)


class _Edit(BaseModel):
    path: str
    text: str
    history: _History


class _Save(BaseModel):
    revision: int
    edits: list[_Edit]


class _Change(BaseModel):
    action: Literal["add", "rename", "delete"]
    path: str = ""
    name: str = ""
    history: object = None


def contents(draft: Draft) -> Json:
    # The revision was read first. If the files are newer, the page only gets them once more.
    files = [
        {
            "path": file.path,
            "text": file.text,
            "history": file.history,
            "size": len(file.content),
            "copyOf": original_of(file.path),
        }
        for file in draft.files.order_by("path")
    ]
    return _summary(draft) | {"files": files}


@require_POST
@about_draft
def save(request: UserRequest, draft: Draft) -> Json:
    """Answers with the files too, if the page does not have them as they now are."""
    sent = _read(request, _Save)
    # Tabs that were closed may each have left an edit of the same file.
    draft_files.check_limits(len(sent.edits) // HISTORY_LENGTH, 0)
    edits = [Edit(edit.path, edit.text, edit.history) for edit in sent.edits]
    return _summary(draft) if save_edits(draft, edits, sent.revision) else contents(draft)


@require_POST
@about_draft
def change(request: UserRequest, draft: Draft) -> Json:
    sent, path = _read(request, _Change), None
    if sent.action == "add":
        path = draft_files.add_file(draft, sent.name)
    elif sent.action == "rename":
        path = draft_files.rename_file(draft, sent.path, sent.name)
    else:
        draft_files.delete_file(draft, sent.path, sent.history)
    return contents(draft) | {"path": path}


def _summary(draft: Draft) -> Json:
    return {"revision": draft.revision, "name": str(draft)}


def _read(request: UserRequest, kind: type[_Message]) -> _Message:
    # Not `request.body`, whose limit is lower than a draft's.
    body = request.read(_JSON_GROWTH * (settings.ALOKA_MAX_DRAFT_KB + 16) * KB)
    if request.read(1):
        draft_files.check_limits(0, len(body))
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = f"{'.'.join(map(str, problem['loc']))} {problem['msg']}".strip()
        message = _("The site cannot read what the page sent (%(cause)s). Reload the page.")
        raise RefusedError(message % {"cause": cause}) from None
