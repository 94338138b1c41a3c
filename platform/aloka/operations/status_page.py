"""The status page. Its figures are public; names of hosts and texts of faults are not.

The queue and the games of the last hour are the load on the machines, whoever causes it. The totals
leave out what the reader may not see.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.operations import throughput
from aloka.operations.site_figures import STARVED_MINUTES, Survey, take_survey
from aloka.pages.common.game_count import count_games
from aloka.pages.common.organiser_only import organiser_only
from aloka_tournaments.bots import stopped_building
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.models import Job, WorkerKey

_FAULTS_SHOWN = 10
_CHART_HEIGHT = 100


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    survey = take_survey(access.tournaments(request.user), access.hidden_from(request.user))
    minutes = throughput.last_hour(survey.games)
    context: dict[str, Any] = {
        "survey": survey,
        "troubles": list(_troubles(survey)),
        "queue": _queue(survey),
        "playing": survey.jobs["matches"][Job.State.RUNNING],
        "languages": Counter(
            found["title"] for worker in survey.workers for found in worker.toolchains.values()
        ).most_common(),
        "games_seen": count_games(request.user),
        "games_last_hour": sum(minute.games for minute in minutes),
        "games_last_minute": minutes[-2].games,
        **_chart(minutes),
    }
    if access.organises(request.user):
        faults = list(islice(access.faults(request.user), _FAULTS_SHOWN))
        unbuildable = stopped_building.latest() & access.managed_versions(request.user)
        context["troubles"] += _troubles_of_keys()
        context |= {"organises": True, "faults": faults, "unbuildable": unbuildable[:_FAULTS_SHOWN]}
    template = "figures" if "HX-Request" in request.headers else "status"
    return render(request, f"operations/{template}.html", context)


@organiser_only
@require_POST
def retry(request: HttpRequest) -> HttpResponse:
    count = workers.retry_stalled_work()
    text = ngettext("%(count)d job is queued again.", "%(count)d jobs are queued again.", count)
    messages.success(request, text % {"count": count})
    return redirect("status")


def _troubles(survey: Survey) -> Iterator[str]:
    if survey.is_disk_full:
        yield _("The disk is full, so nothing new can be stored.")
    elif survey.is_database_full:
        yield _(
            "The site’s database is full, so no result can be stored. Work resumes by itself once "
            "there is room."
        )
    elif not survey.is_broker_up:
        yield _("The broker does not answer, so workers get no work.")
    if not survey.workers:
        yield _("No worker is running, so builds and games wait.")
    elif survey.missing_languages:
        yield _("Some work waits for a worker that has: %(languages)s.") % {
            "languages": ", ".join(survey.missing_languages)
        }
    if not survey.has_scheduler:
        yield _("No scheduler is running, so ratings, deadlines and lost work wait.")
    if survey.is_sweep_failing:
        yield _("The scheduler fails on some of its work, and goes on with the rest.")
    if survey.starved_games:
        yield ngettext(
            "Other programs are taking the bots’ processor cores: %(count)d game was starved in "
            "the last %(minutes)d minutes. Starved games are not rated, and slow the ladder down.",
            "Other programs are taking the bots’ processor cores: %(count)d games were starved in "
            "the last %(minutes)d minutes. Starved games are not rated, and slow the ladder down.",
            survey.starved_games,
        ) % {"count": survey.starved_games, "minutes": STARVED_MINUTES}
    if survey.stalled:
        yield ngettext(
            "Faults have held up %(count)d job. It is tried again every few minutes.",
            "Faults have held up %(count)d jobs. They are tried again every few minutes.",
            survey.stalled,
        ) % {"count": survey.stalled}


def _troubles_of_keys() -> list[str]:
    suspended = WorkerKey.objects.filter(revoked_at=None).exclude(suspended_at=None)
    if not (names := ", ".join(suspended.order_by("name").values_list("name", flat=True))):
        return []
    sentence = _(
        "Suspended keys of workers: %(names)s. Read the faults below, fix their cause, then run "
        "“aloka worker-key NAME --resume”."
    )
    return [sentence % {"names": names}]


def _queue(survey: Survey) -> list[dict[str, object]]:
    return [
        {
            "title": kind.title,
            "running": states[Job.State.RUNNING],
            "waiting": states[Job.State.QUEUED] + states[Job.State.WAITING],
            "stalled": states[Job.State.STALLED],
        }
        for kind, states in zip(KINDS, survey.jobs.values(), strict=True)
    ]


def _chart(minutes: list[throughput.Minute]) -> dict[str, object]:
    peak = max(minute.games for minute in minutes)
    # A minute with no game keeps a sliver, so that the hour reads as a whole.
    heights = [max(_CHART_HEIGHT * minute.games // (peak or 1), 1) for minute in minutes]
    bars = [
        {"x": 10 * index, "y": _CHART_HEIGHT - height, "height": height, "games": minute.games}
        for index, (minute, height) in enumerate(zip(minutes, heights, strict=True))
    ]
    return {"bars": bars, "peak": peak}
