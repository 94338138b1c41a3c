"""Run: one game of the draft, which the page follows move by move."""

from uuid import UUID

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.pages.board import feed
from aloka.pages.board.verdicts import player_names, verdict
from aloka.pages.editor.answers import Json, about_draft, cleaned, linked
from aloka_engines.records import GameRecord
from aloka_tournaments.editor import runs
from aloka_tournaments.editor.draft_files import paths_of
from aloka_tournaments.editor.drafts import pack
from aloka_tournaments.models import Draft, Run, Version

_HEADLINES = {
    "waiting": gettext_lazy("Waiting for its turn"),
    "building": gettext_lazy("Building"),
    "playing": gettext_lazy("Being played"),
    "finished": gettext_lazy("The game has no result"),
    "failed": gettext_lazy("The draft did not build"),
    "stopped": gettext_lazy("The run was stopped"),
}
_UNFINISHED = ("waiting", "building", "playing")


class RunForm(forms.Form):
    opponent = forms.ModelChoiceField(
        Version.objects.none(),
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("Choose an opponent that can play.")
        ),
    )
    seat = forms.CharField(required=False)
    seed = forms.IntegerField(required=False)

    def __init__(self, request: UserRequest) -> None:
        super().__init__(request.POST)
        ready = access.versions(request.user).filter(status=Version.Status.READY)
        self.fields["opponent"].queryset = ready.filter(bot__is_deleted=False)  # type: ignore[attr-defined]


@require_POST
@about_draft
def start(request: UserRequest, draft: Draft) -> Json:
    terms = cleaned(RunForm(request))
    run = runs.start_run(
        draft.owner_id,
        pack(draft),
        draft.ruleset,
        exempt=access.is_unlimited(request.user),
        **terms,
    )
    return {
        "address": reverse("run", args=[draft.pk, run.pk]),
        "terms": {"opponent": run.opponent_id, "seat": run.seat, "seed": run.seed},
        "names": _names(draft, run),
    }


@require_safe
@about_draft
def follow(request: UserRequest, draft: Draft, run_id: UUID) -> Json:
    """`?cursor=` says which moves the page has. `kept` answers how many of them are right."""
    run = _own_run(draft, run_id)
    progress, paths = runs.progress(run), paths_of(draft)
    record = progress.record or GameRecord(run.ruleset)
    kept = feed.moves_held(request.GET.get("cursor", ""), record.moves) or 0
    is_over = progress.status not in _UNFINISHED
    # What a bot writes just after its answer may arrive late, so the last news has all the logs.
    logs = list(enumerate(progress.logs, 1))[0 if is_over else kept :]
    news = feed.news(record, feed.cursor_of(record.moves[:kept])) | {
        "kept": kept,
        "status": progress.status,
        "isOver": is_over,
        "place": progress.queue_position,
        "headline": _HEADLINES[progress.status],
        "detail": progress.notice,
        "logs": {number: linked(log, paths) for number, log in logs if log},
        "buildLog": linked(progress.build_log, paths),
        "advice": linked(progress.advice, paths),
    }
    if progress.queue_position:
        place = _("It is number %(position)s in the queue.")
        news["detail"] = place % {"position": progress.queue_position}
    if progress.status == "failed":
        news["detail"] = _("The log says what went wrong and what to change.")
    if record.result:
        told = verdict(record, _names(draft, run))
        outcome = "won" if record.result == run.seat else "lost"
        news |= {
            "headline": f"{told.headline} {told.score}".strip(),
            "detail": told.explanation,
            "outcome": "drawn" if record.result == "draw" else outcome,
        }
    return news


@require_POST
@about_draft
def stop(request: UserRequest, draft: Draft, run_id: UUID) -> Json:
    runs.stop_run(_own_run(draft, run_id))
    return {}


def _own_run(draft: Draft, run_id: UUID) -> Run:
    own = Run.objects.filter(owner=draft.owner_id, ruleset=draft.ruleset)
    return get_object_or_404(own, pk=run_id, opponent__in=access.versions(draft.owner))


def _names(draft: Draft, run: Run) -> dict[str, str]:
    bot = run.opponent.bot
    names = [str(draft), bot.name if bot.is_house else str(run.opponent)]
    return player_names(*(names if run.seat == "S" else names[::-1]))
