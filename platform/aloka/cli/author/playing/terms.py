"""All that decides the games of `aloka match`: checked flags, which a saved match keeps."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from aloka.cli.author.playing.sides import Side
from aloka_engines import get_ruleset
from aloka_engines.referee.lines import Line
from aloka_tournaments.arena.arena import MatchSettings
from aloka_tournaments.arena.limits import max_local_games, parse_time_control
from aloka_tournaments.arena.openings import load_openings
from aloka_tournaments.ratings.comparison import Sprt

SIDE_FLAGS = ("--first", "--second")
_DEFAULT_GAMES = 10


@dataclass(frozen=True)
class Terms:
    """Each field is named after its flag, and has one spelling, so that two can be compared."""

    ruleset: str
    games: int
    time: str
    seed: int
    openings: tuple[Line, ...] = ()
    opening_plies: int | None = None
    fresh: bool = False
    adjudicate: bool = False
    dialect: str | None = None
    language: str | None = None
    entry: str | None = None
    sprt: Sprt | None = None
    first: Side = field(default_factory=Side)
    second: Side = field(default_factory=Side)

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> "Terms":
        """From what was typed, by the fields' names. Raises `ValueError`."""
        get_ruleset(flags["ruleset"])
        values = {"games": None, "seed": None} | _read(flags)
        values["games"] = count_games(values["games"], sequential=bool(values.get("sprt")))
        if values["seed"] is None:
            values["seed"] = random.randrange(1_000_000)
        return cls(**values)

    def contradictions(self, flags: Mapping[str, Any]) -> Iterator[str]:
        """Names the flags that ask for another match than this one. Raises `ValueError`."""
        given = _read({"ruleset": self.ruleset, "opening_plies": self.opening_plies, **flags})
        for name, value in given.items():
            own = getattr(self, name)
            if not (value.agrees_with(own) if isinstance(value, Side) else value == own):
                yield name

    def as_typed(self, name: str) -> str:
        """Says what a flag was."""
        flag, value = f"--{name.replace('_', '-')}", getattr(self, name)
        if name == "openings":
            return f"other {flag}" if value else f"{flag} random"
        if isinstance(value, Side):
            return " ".join(f"{flag} {setting}" for setting in value.settings()) or f"no {flag}"
        if isinstance(value, Sprt):
            return f"{flag} {value.elo0:g},{value.elo1:g}"
        if value is None or isinstance(value, bool):
            return flag if value else f"no {flag}"
        return f"{flag} {value}"

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.first, self.second

    def settings(self) -> MatchSettings:
        first, second = (parse_time_control(side.time or self.time) for side in self.sides)
        settings = MatchSettings(
            self.ruleset, first, self.seed, self.opening_plies, self.fresh, self.openings
        )
        second_time = None if second == first else second
        return replace(settings, adjudicate=self.adjudicate, second_time_control=second_time)


def count_games(games: int | None, *, sequential: bool = False) -> int:
    most = max_local_games()
    if games is None:
        return 2 * max(1, (most if sequential else min(most, _DEFAULT_GAMES)) // 2)
    if games < 2 or games % 2:
        raise ValueError(
            f"The number of games must be even and at least 2, not {games}: they are played in "
            "pairs, with the seats swapped."
        )
    if games > most:
        raise ValueError(f"{games:,} games are past the limit of {most:,} games in a match.")
    return games


def _read(flags: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(flags)
    if flags.get("sprt") is not None:
        values["sprt"] = Sprt.parse(flags["sprt"])
    if "openings" in flags:
        _, lines = load_openings(flags["openings"], flags["ruleset"], flags.get("opening_plies"))
        values["openings"] = tuple(sorted(lines))
    if "time" in flags:
        values["time"] = str(parse_time_control(flags["time"]))
    for name in ("first", "second"):
        if name in flags:
            values[name] = Side.parse(f"--{name}", flags[name] or ())
    return values
