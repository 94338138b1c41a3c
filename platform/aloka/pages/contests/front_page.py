"""The front page, the reader's own part of it, and its calendar file."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka import access, visited_tournaments
from aloka.pages.common.attachments import attachment
from aloka.pages.common.site_address import site_address
from aloka.pages.contests.schedule import calendar_file, schedule_of
from aloka.pages.tournaments.entrants import entrant_counts
from aloka.pages.tournaments.finding import find_tournament
from aloka.pages.tournaments.format_names import format_text
from aloka.pages.tournaments.results.podium import podium_of
from aloka.pages.tournaments.watching import own_entries as own
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.events.front_pages import front_page_of
from aloka_tournaments.events.stages import filling
from aloka_tournaments.events.stages.chain import contest_stages
from aloka_tournaments.models import Tournament

Status = Tournament.Status


class StageCard(NamedTuple):
    tournament: Tournament
    format: str
    entrants: int
    problem: str


@require_safe
def front_page(request: HttpRequest, pk: int) -> HttpResponse:
    stages = _stages(request, pk)
    first = stages[0]
    if first.pk != pk:
        return redirect("contest", first.pk)
    page, final = front_page_of(first), _final(stages)
    takes_entries = entries.takes_entries(first)
    code = visited_tournaments.code_for(request, first)
    manages = access.manages_tournament(request.user, first)
    context = _own_part(request, stages) | {
        "name": page.name or first.name,
        "page": page,
        "schedule": schedule_of(page, stages),
        "stages": _cards(stages),
        "final": final,
        "pictured": next((each for each in reversed(stages) if each.started_at), first),
        "podium": podium_of(final),
        "manages": manages,
        "takes_entries": takes_entries,
        "may_enter": access.may_enter(request.user, first),
        "entry_url": visited_tournaments.tournament_url(first, code),
    }
    response = render(request, "contests/front_page.html", context)
    if takes_entries and not manages:  # So that an upload offers to enter its bot.
        visited_tournaments.remember(request, response, pk, code)
    return response


@require_safe
@never_cache
def own_entries(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "contests/own_entries.html", _own_part(request, _stages(request, pk)))


@require_safe
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    stages = _stages(request, pk)
    first, page = stages[0], front_page_of(stages[0])
    address = site_address(request) + reverse("contest", args=[first.pk])
    content = calendar_file(page.name or first.name, schedule_of(page, stages), address)
    return attachment(content, f"contest-{first.pk}.ics", "text/calendar; charset=utf-8")


def _stages(request: HttpRequest, pk: int) -> list[Tournament]:
    """The first stage first. Even managers get only what is public."""
    everything = contest_stages(find_tournament(request, pk))
    seen = access.tournaments(request.user).select_related("club", "previous")
    found = seen.in_bulk([stage.pk for stage in everything])
    return [found[stage.pk] for stage in everything if stage.pk in found]


def _final(stages: list[Tournament]) -> Tournament:
    """The stage that gives the podium: the last of the longest line, and of those the newest."""
    return next((each for each in reversed(stages) if each.status != Status.CANCELLED), stages[0])


def _cards(stages: list[Tournament]) -> list[StageCard]:
    counts = entrant_counts(stages)
    return [
        StageCard(
            stage,
            str(format_text(stage.format).title),
            counts[stage.pk],
            filling.problem(stage),
        )
        for stage in stages
    ]


def _own_part(request: HttpRequest, stages: list[Tournament]) -> dict[str, Any]:
    """Each stage in which the reader has an entry, and those that come next."""
    parts = []
    for stage in stages if request.user.is_authenticated else []:
        found = own.own_entries(request.user, stage)
        if stage.previous and stage.previous.started_at and not stage.filled_at:
            found += own.not_in_stage(request.user, stage)
        if found:
            parts.append((stage, found))
    is_pending = any(each.is_pending for _stage, found in parts for each in found)
    return {"first": stages[0], "own_parts": parts, "is_pending": is_pending}
