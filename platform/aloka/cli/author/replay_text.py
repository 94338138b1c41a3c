"""A game as plain text, for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from aloka_engines import get_ruleset
from aloka_engines.records import GameRecord
from aloka_engines.referee.verdicts import describe_ending, name_the_seat
from aloka_engines.rulesets import State
from aloka_engines.rulesets.state import SEAT_NAMES


def describe_game(record: GameRecord, number: int, every_board: bool) -> Iterator[str]:
    """Its lines. The last ends on the score, South's seeds first."""
    states = record.states()
    yield heading(record, number)
    if every_board or record.start:
        yield from ["", *draw_board(states[0])]
    yield ""
    for index, (before, after) in enumerate(pairwise(states)):
        yield _move_line(record, index, before, after)
        if every_board and after is not states[-1]:
            yield from ["", *draw_board(after), ""]
    last = states[-1]
    yield from ["", *draw_board(last), ""]
    if detail := _one_line(record.detail) or (last.ending and describe_ending(last)):
        yield _one_line(name_the_seat(detail, record.south, record.north).removesuffix(".") + ".")
    yield _one_line(describe_outcome(record, last))


def heading(record: GameRecord, number: int) -> str:
    time = record.time_control
    if record.north_time_control:
        time = f"{time or '?'} against {record.north_time_control}"
    terms = ", ".join(filter(None, [get_ruleset(record.ruleset).title, time]))
    return _one_line(
        f"Game {number}: {record.south} (South) against {record.north} (North), {terms}"
    )


def describe_outcome(record: GameRecord, last: State) -> str:
    south, north = last.scores
    how = " by adjudication" if record.reason == "adjudicated" else ""
    if record.result not in SEAT_NAMES:
        return f"{f'Drawn{how}' if record.result else 'Unfinished'}: {south}-{north}"
    won, lost = (south, north) if record.result == "S" else (north, south)
    margin = f" by {won} seeds to {lost}" if last.result and won > lost else how
    wins = name_the_seat(f"{SEAT_NAMES[record.result]} wins", record.south, record.north)
    # Scripts read the last word, so there South's seeds stay first.
    return f"{wins}{margin}. Seeds, South-North: {south}-{north}"


def draw_board(state: State) -> list[str]:
    """As South sees it, with the pits' names outside the board."""
    half = len(state.pits) // 2
    if state.board == "oware":
        south_rows = [range(half)]
    else:
        south_rows = [range(half - 1, half // 2 - 1, -1), range(half // 2)]
    # North's side is South's, turned round.
    north_rows = [[pit + half for pit in reversed(row)] for row in reversed(south_rows)]

    def names(rows: Sequence[Sequence[int]]) -> list[str]:
        return [" " + "".join(f"{state.pit_names[pit]:>3}" for pit in row) for row in rows]

    def seeds(rows: Sequence[Sequence[int]]) -> list[str]:
        return ["|" + "".join(f"{state.pits[pit]:>3}" for pit in row) + " |" for row in rows]

    edge = "+" + "-" * (3 * len(south_rows[0]) + 1) + "+"
    north, south = seeds(north_rows), seeds(south_rows)
    north[0] += f"  North {state.scores[1]}"
    south[-1] += f"  South {state.scores[0]}"
    middle = [edge] if len(south) > 1 else []
    lines = [*names(north_rows), edge, *north, *middle, *south, edge, *names(south_rows)]
    return ["      " + line for line in lines]


def _move_line(record: GameRecord, index: int, before: State, after: State) -> str:
    seat = before.to_move
    gain = after.scores[seat == "N"] - before.scores[seat == "N"]
    in_opening = not before.setting_up and before.ply < record.opening_plies
    columns = [
        f"{index + 1:>4}. {SEAT_NAMES[seat]} {record.moves[index]:<2}",
        f"{f'+{gain}' if gain > 0 and not before.setting_up else '':>3}",
        f"{'opening' if in_opening else _time(record.times_ms[index]):>10}",
        _one_line(record.comments[index]),
    ]
    return "  ".join(columns).rstrip()


def _time(ms: float) -> str:
    return f"{ms:.1f} ms" if ms else ""


def _one_line(text: str) -> str:
    return " ".join(text.split())
