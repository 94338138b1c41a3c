"""What an upload means for the tournament that its author came for."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone

from aloka import access, visited_tournaments
from aloka.access import UserRequest
from aloka.arrival import arrival_of
from aloka.pages.common.numbers import small_number
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.models import Bot, Entry, Tournament, Version
from aloka_tournaments.refusals import RefusedError

# For so long after a tournament has started, somebody who came for it is told that it has.
_JUST_MISSED = timedelta(hours=1)


@dataclass(frozen=True)
class Prospect:
    tournament: Tournament
    state: str
    """`open`, `entered`, `candidate`, `late`, `fixed-version`, `closed`, `other-ruleset`,
    `other-club`, `disqualified` or `no-place`."""
    entered: list[Bot]
    """The author's bots that are in it."""
    code: str
    asks_for_code: bool
    club_obstacle: str

    @property
    def url(self) -> str:
        return self.tournament.get_absolute_url()


def prospect_of(request: UserRequest, version: Version | None = None) -> Prospect | None:
    """For a version, or for the upload that is about to be made."""
    tournament = _tournament(request, version)
    if tournament is None:
        return None
    own = list(_own_entries(request).filter(tournament=tournament).select_related("bot"))
    code = visited_tournaments.code_for(request, tournament)
    return Prospect(
        tournament,
        _state(tournament, own, version),
        [entry.bot for entry in own],
        code,
        asks_for_code=not entries.code_admits(tournament, code),
        club_obstacle=entries.club_obstacle(tournament, version.bot) if version else "",
    )


def enter_if_asked(request: UserRequest, response: HttpResponse, bot: Bot) -> None:
    tournament = (
        access.tournaments(request.user).filter(pk=small_number(request.POST.get("enter"))).first()
    )
    if tournament:
        code = request.POST.get("join_code", "")
        visited_tournaments.remember(request, response, tournament.pk, code)
        with suppress(RefusedError):  # The upload stands, and the build's page says what is amiss.
            agrees = "share_source" in request.POST
            entries.enter(tournament, bot, code, at=arrival_of(request), shares_source=agrees)


def _own_entries(request: UserRequest) -> QuerySet[Entry]:
    gone = (Entry.Status.WITHDRAWN, Entry.Status.DELETED)
    seen = Entry.objects.filter(tournament__in=access.tournaments(request.user))
    return seen.filter(bot__in=access.own_bots(request.user)).exclude(status__in=gone)


def _tournament(request: UserRequest, version: Version | None) -> Tournament | None:
    """The latest that was visited, or else one that the author has entered."""
    own = _own_entries(request).filter(follows_bot=True, tournament__status=Tournament.Status.OPEN)
    if version:
        own = own.filter(bot=version.bot_id)
    known = [
        *(
            each
            for each in visited_tournaments.visited(request)
            if _is_current(each) and access.may_enter(request.user, each)
        ),
        *(entry.tournament for entry in own.select_related("tournament").order_by("-pk")[:1]),
    ]
    ruleset = version.bot.ruleset if version else None
    return min(
        known,
        key=lambda each: (each.ruleset != ruleset and bool(ruleset), bool(each.started_at)),
        default=None,
    )


def _is_current(tournament: Tournament) -> bool:
    if tournament.admission == Tournament.Admission.ORGANISER:
        return False
    if tournament.started_at:
        return timezone.now() - tournament.started_at < _JUST_MISSED
    return tournament.status == Tournament.Status.OPEN


def _state(tournament: Tournament, own: list[Entry], version: Version | None) -> str:
    if any(entry.status == Entry.Status.DISQUALIFIED for entry in own):
        return "disqualified"
    its_entries = [entry for entry in own if version and entry.bot_id == version.bot_id]
    if version and its_entries:
        if not any(entry.follows_bot and not entry.held_at for entry in its_entries):
            return "fixed-version"
        ends = filter(None, (tournament.deadline, tournament.frozen_at))
        if version.is_candidate:
            return "candidate" if entries.takes_entries(tournament) else "closed"
        counts_from = version.promoted_at or version.created_at
        return "late" if any(end <= counts_from for end in ends) else "entered"
    if not entries.takes_entries(tournament):
        return "closed"
    if version and version.bot.ruleset != tournament.ruleset:
        return "other-ruleset"
    if version and entries.club_obstacle(tournament, version.bot):
        return "other-club"
    return "no-place" if len(own) >= tournament.entries_per_person else "open"
