"""What `aloka match` says: its progress, and the totals at its end."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Self

from rich import box
from rich.table import Column, Table

from aloka.cli.author.playing.progress import show_progress
from aloka.cli.terminal import plain_console, printable
from aloka_sandbox.uploads.options import write_number
from aloka_tournaments.arena.advice import explain
from aloka_tournaments.arena.arena import MatchSettings
from aloka_tournaments.arena.match_totals import MatchTotals
from aloka_tournaments.arena.player import Contestant
from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.orders.local_match import LocalMatch
from aloka_tournaments.orders.playing import PlayedPair, PlayOrder
from aloka_tournaments.ratings.comparison import (
    LLR_BOUND,
    Comparison,
    Sprt,
    compare_for_readers,
    published_figures,
)

_LOG_TAIL_LINES = 10


@dataclass
class Report:
    match: PlayOrder
    totals: MatchTotals
    test: Sprt | None
    contestants: Sequence[Contestant]
    adjudicated: int = 0

    @classmethod
    def of(cls, local: LocalMatch, test: Sprt | None = None) -> Self:
        order, ruleset = local.order, local.order.settings.ruleset
        built = [local.workshop.contestant(bot, ruleset) for bot in (order.first, order.second)]
        return cls(order, MatchTotals(2 * order.pairs), test, built)

    def add(self, pair: PlayedPair) -> None:
        self.totals.add(pair)
        self.adjudicated += sum(game.record.reason == "adjudicated" for game in pair)

    def progress(self, jobs: int) -> AbstractContextManager[Callable[[], None]]:
        console = plain_console(stderr=True)
        console.print(f"{' against '.join(self._names)}: {describe(self.match.settings, jobs)}.")
        for name, bot in zip(self._names, (self.match.first, self.match.second), strict=True):
            if bot.options:
                console.print(f"{name} plays with {list_values(bot.options)}.")
        total = None if self.test else 2 * self.match.pairs  # A sequential test has no known end.
        return show_progress(total, lambda: self.totals.games, self._standing)

    def figures(self) -> dict[str, object]:
        return {
            "points": self.totals.points,
            "starved": self.totals.starved,
            "adjudicated": self.adjudicated,
            "seed": self.match.settings.seed,
            **published_figures(self.totals.distinct.counts, self.test),
        }

    def print_summary(self) -> None:
        if not self.totals.games:
            return
        console = plain_console()
        for paragraph in self._forfeits():
            console.print(printable(paragraph), end="\n\n")
        console.print(self._table(), "", soft_wrap=False)
        for line in self._conclusions():
            console.print(line)

    @property
    def _names(self) -> tuple[str, str]:
        return printable(self.match.first.name), printable(self.match.second.name)

    def _gap(self) -> Comparison:
        return compare_for_readers(self.totals.distinct.counts)

    def _standing(self) -> str:
        parts = ["{:g} to {:g}".format(*self.totals.points)]
        if not (gap := self._gap()).uniform:
            parts.append(f"Elo {gap.elo:+.0f} ± {gap.margin:.0f}")
        if self.test:
            parts.append(f"LLR {self.test.llr(self.totals.distinct.counts):+.2f}")
        return ", ".join(parts)

    def _table(self) -> Table:
        headings = ("Points", "Score", "Won", "Drawn", "Lost", "Forfeits")
        table = Table(
            Column("Bot", overflow="fold"),
            *(Column(heading, justify="right", no_wrap=True) for heading in headings),
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
        )
        totals = self.totals
        for bot, (name, points) in enumerate(zip(self._names, totals.points, strict=True)):
            forfeits = sum(kind.count for kind in totals.forfeits[bot].values())
            counts = totals.outcomes[1 - bot], totals.outcomes[0.5], totals.outcomes[bot], forfeits
            table.add_row(name, f"{points:g}", f"{points / totals.games:.1%}", *map(str, counts))
        return table

    def _forfeits(self) -> Iterator[str]:
        for name, bot, by_reason in zip(
            self._names, self.contestants, self.totals.forfeits, strict=True
        ):
            for reason, forfeits in by_reason.items():
                count = forfeits.count
                yield (
                    f"{name} forfeited {count:,} {'game' if count == 1 else 'games'} ({reason}).\n"
                    f"Game {forfeits.first_number}: {explain_forfeit(bot, forfeits.first_game)}"
                )

    def _conclusions(self) -> Iterator[str]:
        first, counts = self._names[0], self.totals.distinct.counts
        gap = self._gap()
        interval = f"95% interval {gap.low:+.0f} to {gap.high:+.0f}"
        yield f"Elo gap: {gap.elo:+.0f} for {first} ({interval})."
        yield f"Likelihood of superiority: {gap.superiority:.1%}."
        if gap.uniform:
            points = counts.index(max(counts)) / 2
            yield f"These figures are rough, since every pair ended {points:g}–{2 - points:g}."
        if repeats := self.totals.distinct.repeats:
            yield f"Repeated games, which these figures count once: {repeats:,}."
        if self.match.settings.adjudicate:
            yield f"Adjudicated games: {self.adjudicated:,} of {self.totals.games:,}."
        if starved := self.totals.starved:
            yield (
                f"Starved games: {starved:,} of {self.totals.games:,}. Other programs kept a bot "
                "from its core, so a bot that reads the wall clock played worse than it can. "
                "These figures include those games."
            )
        if test := self.test:
            verdict = {
                "H1": f"H1 accepted: {first} leads by {test.elo1:g} Elo rather than {test.elo0:g}",
                "H0": f"H0 accepted: {first} leads by {test.elo0:g} Elo rather than {test.elo1:g}",
                None: "no verdict: more games are needed",
            }[test.verdict(counts)]
            if self.totals.stale_pairs > 1 and not test.verdict(counts):
                verdict = "no verdict: the games only repeat, so give more --opening-plies"
            yield f"SPRT: {verdict} (LLR {test.llr(counts):+.2f}, bounds ±{LLR_BOUND:.2f})."


def describe(settings: MatchSettings, jobs: int) -> str:
    count, second_time = len(settings.lines), settings.second_time_control
    clocks = f"{settings.time_control}{f' against {second_time}' if second_time else ''}"
    openings = f"{count:,} {'opening' if count == 1 else 'openings'}, " if count else ""
    cores = f"{jobs} {'core' if jobs == 1 else 'cores'}"
    return f"{settings.ruleset} at {clocks}, {openings}seed {settings.seed}, on {cores}"


def list_values(options: Iterable[tuple[str, float]]) -> str:
    return ", ".join(f"{name}={write_number(value)}" for name, value in options)


def explain_forfeit(bot: Contestant, game: PlayedGame) -> str:
    lines = [explain(bot, game)]
    if log := game.logs[str(game.forfeiter)].rstrip():
        tail = "\n".join(line[:200] for line in log.splitlines()[-_LOG_TAIL_LINES:])
        lines += ["The end of its standard error:", textwrap.indent(tail, "  ")]
    return "\n".join(lines)
