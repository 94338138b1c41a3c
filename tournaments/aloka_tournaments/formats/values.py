"""The plain values that formats take and give. An entrant is its seed: 0 is the highest."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Section = Literal["main", "lower", "final", "third"]
Points = tuple[float, float]
Measures = dict[int, dict[str, object]]
"""For each entrant, what ranks it before its seed does: by name, the most important first."""


class Place(NamedTuple):
    """Where a match stands in its tournament. Rounds count from 1 and slots from 0."""

    section: Section
    round: int
    slot: int


@dataclass(frozen=True)
class Field:
    """Who takes part, and the options that the organiser chose."""

    size: int
    rounds: int | None = None
    third_place: bool = False
    withdrawn: frozenset[int] = frozenset()
    games_per_match: int = 2
    groups: int | None = None
    draw: tuple[int, ...] = ()
    """For each seed's seat in a bracket, who takes it. Empty if all take their own."""

    @property
    def remaining(self) -> list[int]:
        return [entrant for entrant in range(self.size) if entrant not in self.withdrawn]


class Pairing(NamedTuple):
    """A match to be played, or a bye when `second` is None."""

    section: Section
    round: int
    slot: int
    first: int
    second: int | None

    @property
    def place(self) -> Place:
        return Place(self.section, self.round, self.slot)


class Meeting(NamedTuple):
    """A pairing that has been taken up. It has points once finished, and no winner if drawn."""

    pairing: Pairing
    points: Points | None = None
    winner: int | None = None

    @property
    def finished(self) -> bool:
        return self.points is not None


class Standing(NamedTuple):
    """A line of the table. Points are game points; won, drawn and lost count matches."""

    rank: int
    entrant: int
    points: float
    won: int
    drawn: int
    lost: int
    tiebreaks: tuple[float, ...]
    withdrawn: bool
    eliminated: bool
    group: int | None = None
    """From 0, where the field is split."""
    place: int | None = None
    """In that group, from 1."""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class Source(NamedTuple):
    """The earlier match whose winner or loser fills one side of a bracket's box."""

    place: Place
    takes: Literal["winner", "loser"]


class Side(NamedTuple):
    """Half of a box. With no entrant it is either waiting for its source or `empty` for good."""

    entrant: int | None
    source: Source | None
    empty: bool


class Slot(NamedTuple):
    """A box of a bracket, whether or not its entrants are known yet."""

    section: Section
    round: int
    slot: int
    sides: tuple[Side, Side]
    meeting: Meeting | None
    if_needed: bool

    @property
    def place(self) -> Place:
        return Place(self.section, self.round, self.slot)
