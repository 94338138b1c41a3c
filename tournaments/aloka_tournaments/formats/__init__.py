"""Tournament formats: pure functions from a field and its results to matches and standings."""

from aloka_engines.spelling import find_choice
from aloka_tournaments.formats.double_elimination import DoubleElimination
from aloka_tournaments.formats.errors import FieldError
from aloka_tournaments.formats.format import Format
from aloka_tournaments.formats.gauntlet import Gauntlet
from aloka_tournaments.formats.groups import GroupedRoundRobin
from aloka_tournaments.formats.single_elimination import SingleElimination
from aloka_tournaments.formats.swiss import Swiss
from aloka_tournaments.formats.values import (
    Field,
    Meeting,
    Pairing,
    Place,
    Side,
    Slot,
    Source,
    Standing,
)

__all__ = [
    "FORMATS",
    "OPTIONS",
    "Field",
    "FieldError",
    "Format",
    "Meeting",
    "Pairing",
    "Place",
    "Side",
    "Slot",
    "Source",
    "Standing",
    "find_format",
]

FORMATS: dict[str, Format] = {
    each.name: each
    for each in (
        GroupedRoundRobin(),
        Swiss(),
        SingleElimination(),
        DoubleElimination(),
        Gauntlet(),
    )
}
OPTIONS = {option.name: option for each in FORMATS.values() for option in each.options}
_ALIASES = {
    "all-play-all": "round-robin",
    "toutes rondes": "round-robin",
    "Swiss system": "swiss",
    "suisse": "swiss",
    "système suisse": "swiss",
    "knockout": "single-elimination",
    "élimination directe": "single-elimination",
    "seul contre tous": "gauntlet",
    "double knockout": "double-elimination",
}


def find_format(text: str) -> str | None:
    return find_choice(text, FORMATS, _ALIASES)
