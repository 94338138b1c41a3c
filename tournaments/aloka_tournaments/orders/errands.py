"""The orders that can travel to a keyed worker, and how far the site can check what comes back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.champion.analysis import Analysis, PositionAnalysis
from aloka_tournaments.orders import analysing, building, playing, replying, running_draft
from aloka_tournaments.orders.checks import analyses, builds, games, replies
from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.workshop import BotSource, Workshop

Fetch = Callable[[str], bytes]


@dataclass(frozen=True)
class Errand:
    order: type[Any]
    outcome: Any
    """Its type."""
    carry_out: Callable[[Any, Workshop, Observer], Any]
    check: Callable[[Any, Any, Fetch], Any]
    """Gives the outcome to store, with long texts cut. Raises `ValueError` with the cause."""


ERRANDS = {
    "play": Errand(playing.PlayOrder, list[PlayedGame], playing.carry_out, games.check_slice),
    "build": Errand(building.BuildOrder, building.BuildOutcome, building.carry_out, builds.check),
    "run": Errand(
        running_draft.RunOrder, running_draft.RunOutcome, running_draft.carry_out, games.check_run
    ),
    "reply": Errand(replying.ReplyOrder, replying.ReplyOutcome, replying.carry_out, replies.check),
    "analyse": Errand(
        analysing.GameOrder, Analysis | None, analysing.carry_out, analyses.check_game
    ),
    "study": Errand(
        analysing.PositionOrder,
        PositionAnalysis | None,
        analysing.carry_out,
        analyses.check_position,
    ),
}


def errand_name(order: object) -> str:
    return next(name for name, errand in ERRANDS.items() if isinstance(order, errand.order))


def bots_of(order: object) -> list[BotSource]:
    return [value for value in vars(order).values() if isinstance(value, BotSource)]
