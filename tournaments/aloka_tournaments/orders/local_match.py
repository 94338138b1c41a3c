"""A whole match for `aloka match`."""

from dataclasses import dataclass
from functools import partial

from aloka_tournaments.orders.local_jobs import LocalJobs, Pairs
from aloka_tournaments.orders.playing import PlayOrder, play_pairs
from aloka_tournaments.orders.workshop import Workshop

_PAIRS_AHEAD_FOR_EACH_JOB = 50
"""Pairs that end before an earlier one wait in memory, so their number is bounded."""


@dataclass(frozen=True)
class LocalMatch:
    order: PlayOrder
    workshop: Workshop

    def play(self, jobs: int = 1) -> Pairs:
        """The same pairs in the same order for any number of jobs. Closing it ends them all."""
        numbers = range(self.order.first_pair, self.order.pairs)
        local = LocalJobs(self.workshop, partial(play_pairs, self.order, self.workshop))
        return local.play(numbers, min(jobs, len(numbers)), _PAIRS_AHEAD_FOR_EACH_JOB * jobs)
