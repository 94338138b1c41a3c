"""Reveals a hidden tournament's matches. Only then do they count, in its standings and in ratings.

The tournament is finished when its last match is revealed.
"""

import time
from collections.abc import Sequence
from itertools import takewhile

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from aloka_tournaments.events import next_matches, reveal_order
from aloka_tournaments.events.revisions import begin_change
from aloka_tournaments.models import Game, Match, Tournament
from aloka_tournaments.refusals import RefusedError

EVERY_ROUND = 2**31 - 1

_MATCHES_IN_A_BATCH = 20
_GAMES_IN_A_BATCH = 200
_REQUEST_SECONDS = 10
_SWEEP_SECONDS = 0.25


def reveal(tournament: Tournament, round: int | None = None) -> Tournament:
    """Every match up to that round, or all. It can be asked twice, and cannot be undone.

    The sweep reveals those that are still to be played, and the rest of a very large event.
    """
    if round is not None and round < 1:
        raise RefusedError(_("Rounds are counted from 1."), "round")
    with transaction.atomic():
        tournament = _begin(tournament)
        tournament.revealed_to = max(tournament.revealed_to, min(round or EVERY_ROUND, EVERY_ROUND))
        tournament.save(update_fields=["revealed_to"])
    catch_up(tournament.pk, _REQUEST_SECONDS)
    return Tournament.objects.get(pk=tournament.pk)


@transaction.atomic
def reveal_match(tournament: Tournament, match: Match) -> Tournament:
    """One that is revealed already stays so."""
    tournament = _begin(tournament)
    match = tournament.matches.get(pk=match.pk)
    if not match.is_hidden:
        return tournament
    if match.state != Match.State.DONE:
        raise RefusedError(_("This match is not finished yet."), "match")
    if reveal_order.gives_away(tournament)(match):
        raise RefusedError(
            _("This match would give away an earlier result. Reveal the earlier matches first."),
            "match",
        )
    _publish(tournament, [match])
    return tournament


def next_to_reveal(tournament: Tournament) -> Match | None:
    """None when nothing is left, and while the next match is still being played. Never a bye."""
    match = reveal_order.next_round(tournament).first()
    return match if match and match.state == Match.State.DONE and _is_live(tournament) else None


def behind() -> QuerySet[Tournament]:
    """Those with a finished match that their managers have asked to reveal."""
    asked = Match.objects.filter(
        tournament=OuterRef("pk"),
        is_hidden=True,
        round__lte=OuterRef("revealed_to"),
        state=Match.State.DONE,
    )
    under_way = (Tournament.Status.RUNNING, Tournament.Status.PAUSED)
    return Tournament.objects.filter(Exists(asked), status__in=under_way, revealed_to__gt=0)


def catch_up(tournament_id: int, seconds: float = _SWEEP_SECONDS) -> None:
    """Reveal what was asked for, a few matches in each transaction, for about this long at most."""
    end = time.monotonic() + seconds
    while time.monotonic() < end and _due(Tournament.objects.get(pk=tournament_id)):
        with transaction.atomic():
            tournament = begin_change(tournament_id)
            if matches := _due(tournament):
                _publish(tournament, matches)


def _due(tournament: Tournament) -> list[Match]:
    if not tournament.is_under_way:
        return []
    size = min(_MATCHES_IN_A_BATCH, max(1, _GAMES_IN_A_BATCH // tournament.games_per_match))
    asked = reveal_order.next_round(tournament).filter(round__lte=tournament.revealed_to)
    return list(takewhile(lambda match: match.state == Match.State.DONE, asked[:size]))


def _is_live(tournament: Tournament) -> bool:
    return tournament.status != Tournament.Status.CANCELLED


def _begin(tournament: Tournament) -> Tournament:
    tournament = begin_change(tournament.pk)
    if not tournament.hidden:
        raise RefusedError(_("The results of this tournament are not hidden."))
    if tournament.status == Tournament.Status.OPEN:
        raise RefusedError(_("This tournament has not started, so there is nothing to reveal."))
    if not _is_live(tournament):
        raise RefusedError(_("This tournament was cancelled. What was hidden stays hidden."))
    return tournament


def _publish(tournament: Tournament, matches: Sequence[Match]) -> None:
    """The tournament must be locked."""
    _make_public(tournament, matches)
    last_round = max(match.round for match in matches)
    if byes := list(tournament.matches.filter(is_hidden=True, second=None, round__lte=last_round)):
        gives_away = reveal_order.gives_away(tournament)
        _make_public(tournament, [bye for bye in byes if not gives_away(bye)])
    next_matches.advance(tournament)


def _make_public(tournament: Tournament, matches: Sequence[Match]) -> None:
    ids = [match.pk for match in matches]
    Match.objects.filter(pk__in=ids).update(is_hidden=False)
    games = Game.objects.filter(match__in=ids)
    games.update(is_hidden=False)
    played = sum(match.games_played for match in matches)
    tournament.games_played += played
    tournament.matches_played += sum(not match.is_bye for match in matches)
