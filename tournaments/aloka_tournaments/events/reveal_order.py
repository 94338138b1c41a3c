"""The order in which a hidden tournament's matches can be revealed.

Who plays a later match is itself a result. So a match waits for those that decided its entrants.
"""

from collections.abc import Callable

from django.db.models import Case, QuerySet, Value, When

from aloka_tournaments.events import format_values
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.formats.values import Place
from aloka_tournaments.models import Match, Tournament

# Within a round. The main bracket feeds the lower one, and a final comes after the third place.
_SECTIONS = ("third", "main", "lower", "final")
_SECTION_ORDER = Case(*(When(section=name, then=Value(n)) for n, name in enumerate(_SECTIONS)))


def unrevealed(tournament: Tournament) -> QuerySet[Match]:
    """Played or not. A bye is left out: it is revealed with the matches around it."""
    return tournament.matches.filter(is_hidden=True, second__isnull=False)


def next_round(tournament: Tournament) -> QuerySet[Match]:
    """The unrevealed matches of the first round that has any, in an order that is always safe."""
    left = unrevealed(tournament)
    first = left.order_by("round").values_list("round", flat=True).first()
    return left.filter(round=first or 0).order_by(_SECTION_ORDER, "slot")


def gives_away(tournament: Tournament) -> Callable[[Match], bool]:
    """A test of whether a match's entrants would tell the result of an unrevealed one."""
    format = FORMATS[tournament.format]
    if format.pace == "fixed":
        return lambda match: False
    if not format.knockout:
        first = next_round(tournament).first()
        return lambda match: first is not None and match.round > first.round

    secret = set(map(Place._make, unrevealed(tournament).values_list("section", "round", "slot")))
    telling: set[Place] = set()
    for slot in format.slots(format_values.plan_field(tournament, tournament.size), []):
        sources = [side.source.place for side in slot.sides if side.source]
        if any(source in secret or source in telling for source in sources):
            telling.add(slot.place)
    return lambda match: format_values.pairing_of(match).place in telling
