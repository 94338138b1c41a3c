"""A game as it is stored and exchanged. Positions are not kept: the rules replay them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from aloka_engines.rulesets import State, get_ruleset
from aloka_engines.rulesets.state import IllegalMove

RESULTS = ("S", "N", "draw")
FORFEITS = ("timeout", "illegal", "crash", "memory")
REASONS = ("rules", "adjudicated", "resign", *FORFEITS)


@dataclass(slots=True)
class GameRecord:
    ruleset: str
    south: str = "?"
    north: str = "?"
    seed: int | None = None
    time_control: str | None = None
    start: str | None = None
    moves: list[str] = field(default_factory=list)
    opening_plies: int = 0
    times_ms: list[float] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    result: str | None = None
    reason: str | None = None
    detail: str = ""
    scores: tuple[int, int] = (0, 0)
    starved: bool = False
    """Whether other programs kept a bot from its core for much of the time that it was allowed."""
    north_time_control: str | None = None
    """Only where it differs from `time_control`, which is then South's."""

    def to_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _FIELD_NAMES}
        if self.north_time_control is None:
            del values["north_time_control"]
        return {name: list(v) if isinstance(v, list | tuple) else v for name, v in values.items()}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Checks each field's form and ignores other keys. `states` checks the moves."""
        known = {name: values[name] for name in _FIELD_NAMES if values.get(name) is not None}
        for name in ("ruleset", "moves"):
            if name not in known:
                raise ValueError(f"The record has no {name!r}.")
        for name, value in known.items():
            is_valid, form = _FORMS[name]
            if not is_valid(value):
                raise ValueError(f"The record's {name!r} must be {form}, not {value!r:.60}.")
        count = len(known["moves"])
        known["moves"] = list(known["moves"])
        known["scores"] = tuple(known.get("scores", (0, 0)))
        for name, blank in (("times_ms", 0), ("comments", "")):
            known[name] = list(known.get(name) or [blank] * count)
            if len(known[name]) != count:
                raise ValueError(f"The record has {count} moves but {len(known[name])} {name}.")
        return cls(**known)

    def states(self) -> list[State]:
        """The first state, then the one after each move. Raises `ValueError` with the cause."""
        states = [get_ruleset(self.ruleset).start(self.start)]
        for number, move in enumerate(self.moves, 1):
            try:
                states.append(states[-1].play(move))
            except IllegalMove as error:
                raise IllegalMove(f"On move {number}, {error}.") from None
        return states


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _is_duration(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < 1e15


def _list_of(is_item: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list | tuple) and all(map(is_item, value))


_FIELD_NAMES = [field.name for field in fields(GameRecord)]
_FORMS: dict[str, tuple[Callable[[Any], bool], str]] = {
    **dict.fromkeys(("ruleset", "south", "north", "start", "detail"), (_is_text, "text")),
    **dict.fromkeys(("time_control", "north_time_control"), (_is_text, "text")),
    **dict.fromkeys(("moves", "comments"), (_list_of(_is_text), "a list of texts")),
    "seed": (lambda value: type(value) is int, "a whole number"),
    "opening_plies": (_is_count, "a whole number"),
    "times_ms": (_list_of(_is_duration), "a list of times"),
    "result": (lambda value: value in RESULTS, "S, N, draw or null"),
    "reason": (lambda value: value in REASONS, f"{', '.join(REASONS)} or null"),
    "starved": (lambda value: type(value) is bool, "true or false"),
    "scores": (lambda value: _list_of(_is_count)(value) and len(value) == 2, "two counts"),
}
