"""Has the champion judge a ceremony's games in advance. An analysis is as secret as its game."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import Exists, OuterRef, QuerySet

from aloka_tournaments.analysis.requests import request_analysis
from aloka_tournaments.events.ceremony import running_order
from aloka_tournaments.models import Ceremony, Match, Tournament

# From the end. An earlier one is asked for when its turn comes near.
MOST_PREPARED = 32


def unprepared() -> QuerySet[Tournament]:
    """Those that have been played to the end, and wait to be revealed."""
    unfinished = Match.objects.filter(tournament=OuterRef("pk"), state__in=Match.UNFINISHED)
    waiting = Tournament.objects.filter(hidden=True, status=Tournament.Status.RUNNING)
    return waiting.exclude(ceremony__is_prepared=True).exclude(Exists(unfinished))


def prepare(tournament: Tournament) -> None:
    for match in reversed(list(islice(_shown_from_the_end(tournament), MOST_PREPARED))):
        ask_about(match)
    Ceremony.objects.update_or_create({"is_prepared": True}, tournament=tournament)


def ask_about(match: Match) -> None:
    if game := running_order.deciding_game(match.pk):
        request_analysis(game, None)


def _shown_from_the_end(tournament: Tournament) -> Iterator[Match]:
    hidden = tournament.matches.filter(is_hidden=True, pairs_played__gt=0)
    for number, section in hidden.values_list("round", "section").order_by("-round").distinct():
        matches = hidden.filter(round=number, section=section).order_by("slot")
        if not running_order.goes_by_round(tournament, matches[0]):
            yield from matches.reverse()
        elif top := running_order.top_match(tournament, number, matches):
            yield top
