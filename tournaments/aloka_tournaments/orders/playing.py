"""Plays the pairs of a match. A worker plays a slice: one pair, or a few seconds of them."""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass

from aloka_engines.records import GameRecord
from aloka_engines.referee.pairs import plan_pair
from aloka_tournaments.arena.arena import MatchSettings, PlayedGame
from aloka_tournaments.arena.table import OnMove
from aloka_tournaments.orders.observer import Observer, StoppingError
from aloka_tournaments.orders.workshop import BotSource, Workshop

PlayedPair = tuple[PlayedGame, PlayedGame]

SLICE_SECONDS = 2.0
MOST_PAIRS_IN_A_SLICE = 100
_REPORT_SECONDS = 0.3


@dataclass(frozen=True)
class PlayOrder:
    first: BotSource
    second: BotSource
    settings: MatchSettings
    pairs: int
    """Play stops before the pair of this number: the end of the match, or of a slice."""
    first_pair: int = 0
    """Counted from 0."""
    is_casual: bool = False
    """Whether it lends its core to analysis, as the ladder and challenges do."""


def play_pairs(
    order: PlayOrder,
    workshop: Workshop,
    numbers: Iterable[int],
    on_move: OnMove | None = None,
    while_waiting: Callable[[], object] = lambda: None,
) -> Generator[PlayedPair, None, None]:
    """Holds a core and two processes until it is exhausted or closed."""
    ruleset = order.settings.ruleset
    first, second = (workshop.contestant(bot, ruleset) for bot in (order.first, order.second))
    return workshop.arena.play(
        first, second, order.settings, numbers, on_move, while_waiting, is_casual=order.is_casual
    )


def carry_out(order: PlayOrder, workshop: Workshop, observer: Observer) -> list[PlayedGame]:
    """The games of the next slice, in whole pairs."""
    return _Slice(order, observer).play(workshop)


class _Slice:
    def __init__(self, order: PlayOrder, observer: Observer) -> None:
        self._order = order
        self._observer = observer
        self._games: list[PlayedGame] = []
        self._next_report = time.monotonic() + _REPORT_SECONDS

    def play(self, workshop: Workshop) -> list[PlayedGame]:
        try:
            self._play_pairs(workshop)
        except StoppingError:
            if not self._games:
                raise
        return self._games

    def _play_pairs(self, workshop: Workshop) -> None:
        numbers = range(self._order.first_pair, self._order.pairs)
        pairs = play_pairs(self._order, workshop, numbers, self._on_move, self._observer.check)
        with closing(pairs):
            end = time.monotonic() + SLICE_SECONDS
            for pair in pairs:
                if any(game.forfeiter for game in pair):
                    self._observer.confirm_failure()
                self._games += pair
                is_full = len(self._games) >= 2 * MOST_PAIRS_IN_A_SLICE
                if is_full or self._observer.is_stopping() or time.monotonic() >= end:
                    break

    def _on_move(self, record: GameRecord, first_is_south: bool) -> None:
        if time.monotonic() < self._next_report:
            return
        self._observer.check()
        settings = self._order.settings
        pair = self._order.first_pair + len(self._games) // 2
        opener = plan_pair(settings.ruleset, settings.time_control, settings.seed, pair, 0)[0]
        number = 2 * pair + (1 if first_is_south == opener.first_is_south else 2)
        self._observer.on_game(
            {"number": number, "first_is_south": first_is_south, "record": record.to_dict()}
        )
        self._next_report = time.monotonic() + _REPORT_SECONDS
