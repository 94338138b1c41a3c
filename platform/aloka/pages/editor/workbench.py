"""The page of one draft: its code, with a board beside it."""

from contextlib import suppress
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka.access import UserRequest
from aloka.pages.board.frames import game_frames
from aloka.pages.board.viewer import viewer_context
from aloka.pages.common.attachments import attachment
from aloka.pages.common.numbers import small_number
from aloka.pages.editor import ace, opponents
from aloka.pages.editor.answers import Json, own_draft
from aloka.pages.editor.files import HISTORY_LENGTH, contents
from aloka.pages.editor.submitting import SubmitForm, open_assignments
from aloka_engines.records import GameRecord
from aloka_sandbox.errors import UploadRefusedError
from aloka_sandbox.languages import language_of
from aloka_sandbox.uploads import Upload
from aloka_sandbox.uploads.aloka_toml import SETTINGS_FILE, read_settings
from aloka_tournaments.editor.drafts import pack
from aloka_tournaments.ladder.time_controls import ladder_time


@login_required
@require_safe
@never_cache  # Or Back would show the code to the next person at this computer.
def show(request: UserRequest, draft_id: UUID) -> HttpResponse:
    draft = own_draft(request, draft_id)
    state = contents(draft)
    context = {
        **viewer_context(draft.ruleset, game_frames(GameRecord(draft.ruleset)), 0),
        "draft": draft,
        "state": state | {"entry": _entry(state["files"]), "historyLength": HISTORY_LENGTH},
        "ace": ace.folder_url(),
        "opponents": opponents.opponent_groups(draft),
        "usual_opponent": opponents.USUAL,
        "time_control": ladder_time(draft.ruleset),
        "assignments": open_assignments(request.user.pk, draft.ruleset),
        "chosen_assignment": small_number(request.GET.get("assignment")),
        "form": SubmitForm(
            request.user, initial={"club": draft.club_id, "name": str(draft), "role": "active"}
        ),
    }
    return render(request, "editor/draft.html", context)


@login_required
@require_safe
@never_cache
def download(request: UserRequest, draft_id: UUID) -> HttpResponse:
    upload = pack(own_draft(request, draft_id))
    return attachment(upload.content, "draft.zip", "application/zip")


def _entry(files: list[Json]) -> str:
    """The file that the page opens on."""
    texts: dict[str, str] = {file["path"]: file["text"] or "" for file in files}
    with suppress(UploadRefusedError):
        written = read_settings(Upload("", b""), texts.get(SETTINGS_FILE, "").encode(), None)
        if written.entry in texts:
            return str(written.entry)
    return min(texts, key=lambda path: not language_of(path))
