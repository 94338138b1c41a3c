"""What every ruleset offers."""

from __future__ import annotations

from abc import ABC, abstractmethod

SEAT_NAMES = {"S": "South", "N": "North"}
OPPONENT = {"S": "N", "N": "S"}

Step = tuple[str, list[int]] | tuple[str, int, int] | tuple[str, int, int, str]


class IllegalMove(ValueError):
    """The rules do not allow this move here. The message says why."""


class State(ABC):
    """A position with its history. It never changes: `play` gives a new one."""

    __slots__ = ("ending", "moves", "ply", "result", "to_move")

    to_move: str
    ply: int
    moves: tuple[str, ...]
    """The legal moves, shared between states so that the referee copies nothing."""
    result: str | None
    ending: str | None
    """`no-move`, `repetition`, `ply-limit`, `majority` or `emitwe-ebiri`, once the game is over."""

    board: str
    pit_names: str
    alokas: tuple[int, ...] = ()
    opening_plies: int
    first_position: str

    @classmethod
    @abstractmethod
    def parse(cls, fields: list[str]) -> State:
        """The state of a position split at its hyphens. A `ValueError` says what is wrong."""

    @property
    @abstractmethod
    def position(self) -> str: ...

    @property
    @abstractmethod
    def pits(self) -> tuple[int, ...]:
        """The seeds in each pit, in the order of a position."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, int]:
        """South's and North's."""

    @property
    def setting_up(self) -> bool:
        return False

    @property
    def in_hand(self) -> int:
        """Seeds that the mover holds while he makes a choice in the middle of a turn."""
        return 0

    @property
    def certain_result(self) -> str | None:
        """The result that no moves from here can change, even if the rules play on."""
        return self.result

    def legal_moves(self) -> list[str]:
        return list(self.moves)

    @abstractmethod
    def play(self, move: str) -> State: ...

    @abstractmethod
    def steps(self, move: str) -> list[Step]:
        """What the hand does during a move, for a page to animate. Pits index `pits`.

        ("place", pit, seeds)        new seeds appear in a pit
        ("lift", pit, seeds)         from a pit to the hand
        ("sow", [pit, ...])          one seed from the hand to each
        ("capture", pit, seeds, to)  from a pit to the store of "S" or "N", or to the "hand"
        ("drop", pit, seeds)         from the hand to a pit
        ("sweep", pit, seeds, seat)  from a pit to a store, as the game ends
        """

    @abstractmethod
    def _objection(self, move: str, pit: int) -> str:
        """Why the mover may not play `move`, which starts with the name of a pit of his."""

    def _refusal(self, move: object) -> IllegalMove:
        half = len(self.pit_names) // 2
        own = self.pit_names[:half] if self.to_move == "S" else self.pit_names[half:]
        if self.result is not None:
            why = "the game is over"
        elif isinstance(move, str) and len(move.removesuffix("r")) == 1 and move[0] in own:
            why = self._objection(move, self.pit_names.index(move[0]))
        else:
            why = f"{SEAT_NAMES[self.to_move]} is to move, from one of pits {own[0]} to {own[-1]}"
        return IllegalMove(f"{move!r:.60} is illegal: {why}")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.position}>"


class Ruleset:
    def __init__(self, name: str, title: str, state_type: type[State]) -> None:
        self.name = name
        self.title = title
        self.board = state_type.board
        self.pit_names = state_type.pit_names
        self.alokas = state_type.alokas
        self.opening_plies = state_type.opening_plies
        self._state_type = state_type
        self._first_state = self.start(state_type.first_position)

    def start(self, position: str | None = None) -> State:
        if position is None:
            return self._first_state
        try:
            return self._state_type.parse(str(position).strip().split("-"))
        except ValueError as error:
            raise ValueError(f"{position!r:.160} is no {self.name} position: {error}.") from None

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"


def parse_count(field: str) -> int:
    if not (field.isascii() and field.isdigit() and len(field) <= 3):
        raise ValueError(f"{field!r:.20} is not a count")
    return int(field)


def parse_seat(field: str) -> str:
    if field not in SEAT_NAMES:
        raise ValueError(f"the side to move is S or N, not {field!r:.20}")
    return field


def leader(south: int, north: int) -> str:
    """The result when more seeds win."""
    return "S" if south > north else "N" if north > south else "draw"
