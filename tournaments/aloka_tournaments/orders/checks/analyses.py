"""Pages play an analysis's moves on a board, so each must be legal."""

from collections.abc import Sequence
from dataclasses import replace

from aloka_engines.records import GameRecord
from aloka_engines.rulesets import State
from aloka_tournaments.champion.analysis import MARKS, Analysis, PositionAnalysis
from aloka_tournaments.orders.analysing import GameOrder, PositionOrder
from aloka_tournaments.orders.checks.bounds import require

_MOST_CHOICES = 100
_LONGEST_LINE = 64


def check_game(order: GameOrder, outcome: Analysis | None, fetch: object) -> Analysis | None:
    if outcome is None:
        return None
    require([each.move for each in outcome.moves] == order.record.moves, "It is of another game.")
    judged = []
    for each, state in zip(outcome.moves, order.record.states(), strict=False):
        require(each.seat == state.to_move and each.mark in (None, *MARKS), "A mark is wrong.")
        _check_chances(each.chance, each.best_chance)
        judged.append(replace(each, line=_checked_line(state, each.best, each.line)))
    _check_chances(outcome.start_chance)
    require(outcome.accuracy.keys() == {"S", "N"}, "It lacks a seat's accuracy.")
    _check_chances(*(percent / 100 for percent in outcome.accuracy.values() if percent))
    marked = [index for index, each in enumerate(judged) if each.mark]
    require(outcome.turning_point in (None, *marked), "Its turning point is no marked move.")
    return replace(outcome, moves=tuple(judged))


def check_position(
    order: PositionOrder, outcome: PositionAnalysis | None, fetch: object
) -> PositionAnalysis | None:
    if outcome is None:
        return None
    state = GameRecord(order.ruleset, start=order.start, moves=order.moves).states()[-1]
    moves = [choice.move for choice in outcome.choices]
    # The champion may find a set-up that is not among those that the rules list.
    require(state.result or set(moves) >= set(state.moves), "It leaves out a legal move.")
    require(len(set(moves)) == len(moves) <= _MOST_CHOICES, "It repeats a move.")
    require(outcome.best == next(iter(moves), None), "Its best move is not its first.")
    _check_chances(outcome.chance, *(choice.chance for choice in outcome.choices))
    choices = (
        replace(each, line=_checked_line(state, each.move, each.line)) for each in outcome.choices
    )
    return replace(outcome, choices=tuple(choices))


def _checked_line(state: State, first: str, line: Sequence[str]) -> tuple[str, ...]:
    """The champion may look past an ending by repetition."""
    require(list(line[:1]) == [first], "A line does not begin with its move.")
    for count, move in enumerate(line[:_LONGEST_LINE], 1):
        state = state.play(move)
        if state.result:
            return tuple(line[:count])
    return tuple(line[:_LONGEST_LINE])


def _check_chances(*chances: float) -> None:
    require(all(0 <= chance <= 1 for chance in chances), "A figure is out of range.")
