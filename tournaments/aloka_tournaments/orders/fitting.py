"""Fits the ratings of a ruleset, and chooses the ladder's next pairs from them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aloka_tournaments.arena.core_lending import borrow_core
from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.workshop import Workshop

if TYPE_CHECKING:
    from aloka_tournaments.ratings.fit import Estimate
    from aloka_tournaments.ratings.results import Rows


@dataclass(frozen=True)
class LadderRequest:
    games: dict[int, int]
    """The versions on the ladder, and how many ladder games each has played."""
    pending: list[tuple[int, int]]
    """Pairings that have begun."""
    count: int
    """How many more to choose."""
    budget: int
    guests: dict[int, int] = field(default_factory=dict)
    """The levels and the champion, with their measured Elo. They are not among `games`."""
    hosts: frozenset[int] = frozenset()
    """Those on the ladder that are people's bots. Only they meet a guest."""


@dataclass(frozen=True)
class FitOrder:
    revision: int
    tallies: "Rows"
    """South, North, South's wins, draws, North's wins, and repeated games."""
    anchor: int | None
    ladder: LadderRequest


@dataclass(frozen=True)
class FitOutcome:
    revision: int
    estimates: "dict[int, Estimate]"
    first_move: float
    pairings: list[tuple[int, int]]


def carry_out(order: FitOrder, workshop: Workshop, observer: Observer) -> FitOutcome:
    with borrow_core():
        return fit_and_pair(order)


def fit_and_pair(order: FitOrder) -> FitOutcome:
    # numpy and scipy would double the memory of the processes that never fit.
    import numpy as np

    from aloka_tournaments.ratings.fit import fit_ratings
    from aloka_tournaments.ratings.guests import invite_guests
    from aloka_tournaments.ratings.ladder import choose_pairings
    from aloka_tournaments.ratings.results import as_table
    from aloka_tournaments.ratings.rungs import Rung

    tallies = as_table(order.tallies, 6)
    estimates, first_move = fit_ratings(tallies[:, :5], anchor=order.anchor)
    rungs = [
        Rung(pk, estimates[pk].elo, estimates[pk].margin, games)
        if pk in estimates
        else Rung(pk, games=games)
        for pk, games in order.ladder.games.items()
    ]
    pairings = choose_pairings(
        rungs,
        order.ladder.count,
        encounters=np.column_stack([tallies[:, :2], tallies[:, 2:].sum(axis=1), tallies[:, 5]]),
        pending=order.ladder.pending,
        budget=order.ladder.budget,
    )
    pairings = invite_guests(
        pairings,
        guests=order.ladder.guests,
        hosts=order.ladder.hosts,
        rungs=order.ladder.games,
        estimates=estimates,
        tallies=tallies,
        pending=order.ladder.pending,
    )
    return FitOutcome(order.revision, estimates, first_move, pairings)
