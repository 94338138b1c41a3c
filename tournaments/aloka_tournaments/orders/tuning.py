"""Plays a bot against itself, with other values of its options in each pair."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property

from aloka_engines.referee.lines import Line, shuffle_lines
from aloka_tournaments.arena.arena import MatchSettings
from aloka_tournaments.orders.local_jobs import LocalJobs, Pairs
from aloka_tournaments.orders.playing import PlayedPair, PlayOrder, play_pairs
from aloka_tournaments.orders.workshop import BotSource, Workshop
from aloka_tournaments.ratings.spsa import Duel, Spsa

_FEWEST_PAIRS_AHEAD = 8
"""A pair's values are chosen so many pairs before it ends, whichever pair ends first. So a seed
gives the same values on any number of jobs, up to half this number."""


@dataclass(frozen=True)
class LocalTuning:
    bot: BotSource
    settings: MatchSettings
    pairs: int
    workshop: Workshop

    def play(self, tuner: Spsa, jobs: int = 1) -> Generator[tuple[Duel, PlayedPair], None, None]:
        """Gives each pair once the tuner has learnt from it. Closing it ends all the jobs."""
        window = max(_FEWEST_PAIRS_AHEAD, 2 * jobs)
        duels = {number: tuner.propose() for number in range(window)}
        tasks = ((number, duels[number]) for number in range(self.pairs))
        local = LocalJobs(self.workshop, self._play_duels)
        with closing(local.play(tasks, min(jobs, self.pairs), window)) as played:
            for number, pair in enumerate(played):
                duel = duels.pop(number)
                tuner.learn(duel, sum(game.first_points for game in pair))
                duels[number + window] = tuner.propose()
                yield duel, pair

    def _play_duels(self, tasks: Iterator[tuple[int, Duel]]) -> Pairs:
        for number, duel in tasks:
            first, second = (replace(self.bot, options=tuple(values.items())) for values in duel)
            # Only this pair's line, or each pair would shuffle a whole book again.
            lines = (self._lines[number % len(self._lines)],) if self._lines else ()
            order = PlayOrder(first, second, replace(self.settings, lines=lines), number + 1)
            yield from play_pairs(order, self.workshop, [number])

    @cached_property
    def _lines(self) -> tuple[Line, ...]:
        settings = self.settings
        return shuffle_lines(
            settings.ruleset, settings.lines, settings.seed, settings.opening_plies
        )
