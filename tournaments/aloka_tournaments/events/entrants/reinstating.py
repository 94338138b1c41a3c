"""Undoing a disqualification, as far as the matches played since allow."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.events import format_values, log, next_matches
from aloka_tournaments.events.entrants import deadlines, disqualifying
from aloka_tournaments.formats import FORMATS, Pairing
from aloka_tournaments.formats.format import FixedFormat
from aloka_tournaments.matches.totals import first_points
from aloka_tournaments.models import Entry, Match, Tournament
from aloka_tournaments.refusals import RefusedError


class Undoing(NamedTuple):
    played_after_all: list[Match]
    """Walkovers that it gave."""
    paired_again: list[Match]
    """Matches that followed from those, and have no game yet."""
    lost_for_good: list[Match]


@transaction.atomic
def reinstate(
    entry: Entry, reason: str = "", *, by: int | None = None, also_in: Collection[Entry] = ()
) -> None:
    """`also_in` is as for `disqualify`."""
    tournament = disqualifying.begin_decision(entry, also_in)
    check_can_reinstate(entry)
    log.record(tournament, log.Act.REINSTATE, by, bot=entry.bot_id, reason=reason)
    if tournament.is_under_way:
        # So that none gets a game while it is decided which can be undone.
        in_flight = tournament.matches.filter(state__in=Match.IN_FLIGHT).order_by("pk")
        list(in_flight.select_for_update(no_key=True).values_list("pk"))
    undoing = plan_undoing(entry)
    entry.status = Entry.Status.ENTERED
    if tournament.status == Tournament.Status.OPEN:
        _fix_version_in_time(tournament, entry)
    entry.save(update_fields=["status", "version"])
    if tournament.is_under_way:
        _undo(tournament, entry, undoing)
    disqualifying.follow_decision(tournament)
    for later in also_in:
        reinstate(later, reason, by=by)


def check_can_reinstate(entry: Entry) -> None:
    tournament, message = entry.tournament, None
    if entry.status != Entry.Status.DISQUALIFIED:
        message = _("%(bot)s is not disqualified.")
    elif tournament.started_at and entry.seed is None:
        message = _("The tournament started without %(bot)s, so it has no place to return to.")
    elif entry.bot.is_deleted and not tournament.is_over:
        message = _("%(bot)s has been deleted.")
    if message:
        raise RefusedError(message % {"bot": entry.name}, "version")


def plan_undoing(entry: Entry) -> Undoing:
    """It changes nothing. A walkover is undone unless a match that followed from it has begun."""
    tournament, undoing = entry.tournament, Undoing([], [], [])
    if entry.seed is None:
        return undoing
    walkovers = disqualifying.matches_of(entry).filter(is_walkover=True).order_by("pk")
    for match in walkovers:
        if match in undoing.paired_again or match.winner_id == entry.version_id:
            continue
        following = _following(tournament, match)
        is_revealed = tournament.hidden and not match.is_hidden
        if tournament.is_over or is_revealed or any(each.pairs_played for each in following):
            undoing.lost_for_good.append(match)
        else:
            undoing.played_after_all.append(match)
            undoing.paired_again.extend(following)
    return undoing


def passed_over(entry: Entry) -> list[Pairing]:
    """Its matches in the rounds of a fixed schedule that were stored while it was out."""
    tournament, format = entry.tournament, FORMATS[entry.tournament.format]
    if entry.seed is None or not isinstance(format, FixedFormat):
        return []
    field = format_values.field_of(tournament)
    field = replace(field, withdrawn=field.withdrawn - {entry.seed})
    stored = set(disqualifying.matches_of(entry).values_list("section", "round", "slot"))
    return [
        pairing
        for number in range(1, tournament.rounds_made + 1)
        for pairing in format.round_pairings(field, number)
        if entry.seed in (pairing.first, pairing.second) and pairing.place not in stored
    ]


def _following(tournament: Tournament, match: Match) -> list[Match]:
    """The stored matches whose entrants depend on this one's result."""
    format = FORMATS[tournament.format]
    if isinstance(format, FixedFormat):
        return []
    if not format.knockout:
        return list(tournament.matches.filter(round__gt=match.round))
    meetings = format_values.meetings_of(tournament, hidden=True)
    own = format_values.pairing_of(match).place
    reached = {own}
    for slot in format.slots(format_values.field_of(tournament), meetings):
        if any(side.source and side.source.place in reached for side in slot.sides):
            reached.add(slot.place)
    places = (Q(**place._asdict()) for place in reached - {own})
    return list(tournament.matches.filter(Q(Q(pk=None), *places, _connector=Q.OR)))


def _undo(tournament: Tournament, entry: Entry, undoing: Undoing) -> None:
    undone = [*undoing.played_after_all, *set(undoing.paired_again)]
    tournament.matches_played -= sum(each.is_walkover and not each.is_hidden for each in undone)
    # A worker that is playing one of these has lost its claim, and stores nothing.
    tournament.matches.filter(pk__in=[each.pk for each in undoing.paired_again]).delete()
    for match in undoing.played_after_all:
        won = sum(first_points(match, game) for game in match.games.all())
        tournament.matches.filter(pk=match.pk).update(
            state=Match.State.WAITING,
            is_walkover=False,
            winner=None,
            finished_at=None,
            first_points=won,
            second_points=match.games_played - won,
        )
    disqualifying.settle_walkovers(tournament, disqualifying.matches_of(entry))
    next_matches.store_pairings(tournament, format_values.field_of(tournament), passed_over(entry))


def _fix_version_in_time(tournament: Tournament, entry: Entry) -> None:
    """Nothing kept its version at a deadline that passed while it was out."""
    ends = filter(None, (entry.held_at, tournament.deadline, tournament.frozen_at))
    end = min(ends, default=None)
    if entry.version_id or end is None or end > timezone.now():
        return
    entry.version = deadlines.version_in_time(entry.bot, end)
    if entry.version is None:
        entry.status = Entry.Status.NO_VERSION
