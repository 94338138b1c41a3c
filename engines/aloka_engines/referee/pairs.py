"""The two games of a pair. Any worker can plan any pair of a match, in any order."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aloka_engines.dialects import get_dialect
from aloka_engines.referee.chance import draw
from aloka_engines.referee.game import GameSetup
from aloka_engines.referee.lines import Line
from aloka_engines.rulesets import get_ruleset
from aloka_engines.time_control import TimeControl

MAX_OPENING_PLIES = 40
PLAYED_OUT_EVERY = 10


class PlannedGame(NamedTuple):
    setup: GameSetup
    first_is_south: bool
    """Whether the match's first bot sits South."""


def plan_pair(
    ruleset: str,
    time_control: TimeControl,
    match_seed: int,
    pair: int,
    opening_plies: int,
    lines: Sequence[Line] = (),
    second_time_control: TimeControl | None = None,
) -> tuple[PlannedGame, PlannedGame]:
    """`lines` are in the order that `shuffle_lines` gives them for this match."""
    line = lines[pair % len(lines)] if lines else ()
    # Each line has random plies of its own, and new ones each time that it comes round.
    opening_seed = draw("after", match_seed, *line) if lines else match_seed
    turn = pair // len(lines) if lines else pair

    def plan(game: int, first_is_south: bool) -> PlannedGame:
        seed = draw("game", match_seed, pair, game)
        clocks = time_control, second_time_control or time_control
        south, north = clocks if first_is_south else clocks[::-1]
        own = None if north == south else north
        setup = GameSetup(ruleset, south, seed, opening_plies, opening_seed, turn, line, own)
        return PlannedGame(setup, first_is_south)

    first_starts = draw("seats", match_seed, pair) % 2 == 0
    return plan(0, first_starts), plan(1, not first_starts)


def is_played_out(pair: int) -> bool:
    """Whether an adjudicated match plays this pair to the end, so that late crashes show.

    The second pair is one, so that even a short match has both kinds.
    """
    return pair % PLAYED_OUT_EVERY == 1


def follow_openings(dialects: Iterable[str]) -> bool:
    return all(get_dialect(name).follows_openings for name in dialects)


def choose_opening_plies(ruleset: str, dialects: Iterable[str], asked: int | None = None) -> int:
    """The length of a match's openings: what was asked for, or what suits its bots."""
    if asked is None:
        return get_ruleset(ruleset).opening_plies if follow_openings(dialects) else 0
    if not 0 <= asked <= MAX_OPENING_PLIES:
        raise ValueError(f"An opening has 0 to {MAX_OPENING_PLIES} plies, not {asked}.")
    return asked
