"""What `aloka tune` says at its end."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from aloka.cli.author.playing.report import Report, explain_forfeit, list_values
from aloka.cli.terminal import plain_console, printable
from aloka_sandbox.uploads.options import Option, write_number
from aloka_tournaments.arena.player import Contestant
from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.orders.playing import PlayedPair
from aloka_tournaments.ratings.comparison import is_clear_lead
from aloka_tournaments.ratings.spsa import Duel, Spsa, Values

Verdict = Literal["better", "worse", "unclear", "unchanged"]

_NEAR_A_BOUND = 0.05
"""Of the range. The mean of places that a bound holds back stays a little inside it."""
_VERDICTS: dict[Verdict, str] = {
    "better": "The tuned values beat the defaults. Replace the options in aloka.toml with these:",
    "worse": "The defaults beat the tuned values. Keep the defaults. The tuned values were:",
    "unclear": (
        "The last match does not show that the tuned values beat the defaults: the difference "
        "could be luck. More --games or --check-games may settle it. The tuned values are:"
    ),
    "unchanged": (
        "Tuning found nothing better than the defaults. Give it more --games, and check that the "
        "bot reads its options."
    ),
}


@dataclass
class _Forfeits:
    """Those of one reason, with the least and the greatest value that each option had in them."""

    first_game: PlayedGame
    first_values: Values
    count: int = 0
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)

    def add(self, values: Values) -> None:
        self.count += 1
        for name, value in values.items():
            low, high = self.ranges.get(name, (value, value))
            self.ranges[name] = min(low, value), max(high, value)


@dataclass
class TuningReport:
    bot: Contestant
    tuner: Spsa
    seed: int
    starved: int = 0
    forfeits: dict[str, _Forfeits] = field(default_factory=dict)
    last_match: Report | None = None
    is_finished: bool = False

    @property
    def games(self) -> int:
        return 2 * self.tuner.pairs

    @property
    def forfeit_count(self) -> int:
        return sum(forfeits.count for forfeits in self.forfeits.values())

    @property
    def has_changes(self) -> bool:
        return self.tuner.best() != {option.name: option.default for option in self._options}

    def add(self, duel: Duel, pair: PlayedPair) -> None:
        for game in pair:
            self.starved += game.record.starved
            if game.forfeiter:
                values = duel.first if game.first_forfeited else duel.second
                reason = str(game.record.reason)
                self.forfeits.setdefault(reason, _Forfeits(game, values)).add(values)

    def verdict(self) -> Verdict | None:
        """None without a whole last match: one that is stopped when it looks good proves little."""
        if self.is_finished and not self.has_changes:
            return "unchanged"
        if not (self.is_finished and self.last_match):
            return None
        counts = self.last_match.totals.distinct.counts
        if is_clear_lead(counts):
            return "better"
        return "worse" if is_clear_lead(counts[::-1]) else "unclear"

    def figures(self) -> dict[str, object]:
        match = self.last_match
        return {
            "options": self.tuner.best(),
            "games": self.games,
            "seed": self.seed,
            "starved": self.starved,
            "forfeits": [
                {"reason": reason, "games": forfeits.count, "options": forfeits.ranges}
                for reason, forfeits in self.forfeits.items()
            ],
            "match": match and {"games": match.totals.games, **match.figures()},
            "verdict": self.verdict(),
        }

    def print_summary(self) -> None:
        if not self.games:
            return
        console = plain_console()
        for paragraph in self._troubles():
            console.print(printable(paragraph), end="\n\n")
        if self.last_match and self.last_match.totals.games:
            self.last_match.print_summary()
            console.print()
        console.print("\n\n".join(self._conclusions()))

    @property
    def _options(self) -> tuple[Option, ...]:
        return self.bot.program.plan.options

    def _troubles(self) -> Iterator[str]:
        for reason, forfeits in self.forfeits.items():
            ranges = ", ".join(
                f"{name} {' to '.join(map(write_number, sorted({*ends})))}"
                for name, ends in forfeits.ranges.items()
            )
            yield (
                f"{self.bot.name} forfeited {forfeits.count:,} of {self.games:,} tuning games "
                f"({reason}), with {ranges}. These count as losses for those values.\n"
                f"The first, with {list_values(forfeits.first_values.items())}: "
                f"{explain_forfeit(self.bot, forfeits.first_game)}"
            )
        if self.starved:
            yield (
                f"Starved tuning games: {self.starved:,} of {self.games:,}. Other programs kept "
                "the bot from its core, which may have changed the values."
            )

    def _conclusions(self) -> Iterator[str]:
        verdict, values = self.verdict(), self.tuner.best()
        if verdict and self.last_match and self.last_match.totals.forfeits[0]:
            yield "The tuned values forfeited in the last match. Fix that before you use them."
        if verdict:
            yield _VERDICTS[verdict]
        else:
            stopped = "" if self.is_finished else "Stopped early. "
            yield (
                f"{stopped}These are the values after {self.games:,} games. "
                "No whole match has compared them with the defaults:"
            )
        if verdict == "unchanged":
            return
        yield "\n".join(
            ["[options]", *(each.toml_line(values[each.name]) for each in self._options)]
        )
        for option in self._options:
            value, near = values[option.name], _NEAR_A_BOUND * (option.max - option.min)
            for key, bound in (("min", option.min), ("max", option.max)):
                if verdict == "better" and value != option.default and abs(value - bound) <= near:
                    yield f"{option.name} ended near its {key}. A wider range may do better."
