"""Builds bots and plays them, in one sandbox."""

import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Self

import aloka_engines
from aloka_engines import get_ruleset
from aloka_engines.dialects import get_dialect
from aloka_engines.records import GameRecord
from aloka_engines.referee.game import Reply, ask_move
from aloka_engines.referee.lines import Line, shuffle_lines
from aloka_engines.referee.pairs import choose_opening_plies, is_played_out, plan_pair
from aloka_engines.time_control import TimeControl
from aloka_sandbox.building import Builder, package_mount
from aloka_sandbox.errors import BuildError, SandboxFaultError, UploadRefusedError
from aloka_sandbox.interface import Sandbox
from aloka_sandbox.limits import Limits
from aloka_sandbox.sandboxes import choose_sandbox
from aloka_sandbox.uploads import Upload
from aloka_tournaments.arena.bot_arguments import load_bot
from aloka_tournaments.arena.core_lending import Lender, borrow_core
from aloka_tournaments.arena.cores import could_give_way, hold_core
from aloka_tournaments.arena.limits import max_comment_chars, trial_time_control
from aloka_tournaments.arena.player import Contestant, SandboxedPlayer
from aloka_tournaments.arena.table import OnMove, PlayedGame, Table
from aloka_tournaments.arena.trial import Examiner, Trial
from aloka_tournaments.champion.adjudication import RULES
from aloka_tournaments.champion.judge import ChampionJudge
from aloka_tournaments.champion.uploads import CHAMPION, champion_upload
from aloka_tournaments.folders import data_folder, libraries_folder

__all__ = ["Arena", "Contestant", "MatchSettings", "PlayedGame", "Trial"]

_TURN_ON_A_CORE_SECONDS = 5.0
_QUICK_PAIR_SECONDS = 0.05
"""After such a pair, the core is lent only between pairs. To look at each move would slow it."""


@dataclass(frozen=True)
class MatchSettings:
    ruleset: str
    time_control: TimeControl
    seed: int
    opening_plies: int | None = None
    """None for what suits the ruleset and the dialects, or for `lines` as they are."""
    fresh: bool = False
    lines: tuple[Line, ...] = ()
    """Openings to take in place of random ones, such as a book's. Their order does not matter."""
    adjudicate: bool = False
    """Whether most games end as soon as they are decided. Never for a rated game."""
    second_time_control: TimeControl | None = None
    """The second bot's own clock. `time_control` is then the first bot's alone."""

    def openings(self, dialects: Iterable[str]) -> tuple[tuple[Line, ...], int]:
        """The lines in the order of the pairs, and the plies of an opening."""
        asked = self.opening_plies
        lines = shuffle_lines(self.ruleset, self.lines, self.seed, asked)
        return lines, choose_opening_plies(self.ruleset, dialects, (asked or 0) if lines else asked)


class Arena:
    """Any method may raise `SandboxFaultError`, by which no bot loses anything."""

    def __init__(self, sandbox: Sandbox, builds_folder: Path, limits: Limits) -> None:
        self.sandbox = sandbox
        self.limits = limits
        engines = package_mount(Path(aloka_engines.__file__).parent)
        on_a_core = partial(borrow_core, for_build=True)
        self.builder = Builder(
            sandbox, builds_folder, limits, [engines], on_a_core, libraries_folder()
        )

    @classmethod
    def open(cls, sandbox: str | None = None) -> Self:
        """The arena that the settings describe. `sandbox` names one in place of theirs."""
        folder = data_folder()
        limits = Limits.from_environment()
        return cls(choose_sandbox(sandbox, hidden=[folder]), folder / "builds", limits)

    def prepare(self, name: str, upload: Upload, ruleset: str) -> Contestant:
        """Raises `UploadRefusedError`, or `BuildError` with the build's log."""
        get_ruleset(ruleset)
        program = self.builder.build(upload)
        dialect = program.plan.dialect or "aloka"
        try:
            get_dialect(dialect, ruleset)
        except ValueError as error:
            raise BuildError(str(error)) from error
        return Contestant(name, program, dialect)

    def prepare_judge(self, ruleset: str) -> ChampionJudge:
        """Raises `ValueError`, with the cause, if these games cannot be adjudicated here."""
        if ruleset not in RULES:
            raise ValueError(f"Adjudication needs the champion, which does not play {ruleset}.")
        try:
            champion = self.prepare(CHAMPION, champion_upload(CHAMPION), ruleset)
        except (BuildError, UploadRefusedError) as error:
            raise ValueError(
                f"Adjudication needs the champion, a C program, which does not build here. {error}"
            ) from error
        return ChampionJudge(self.sandbox, champion.program.command, self.limits, ruleset)

    def trial(
        self,
        contestant: Contestant,
        ruleset: str,
        time_control: TimeControl | None = None,
        *,
        is_brief: bool = False,
    ) -> Trial:
        """Fails on a forfeit only. Tries the other dialects on a bot that it cannot talk to."""
        try:
            opponent = self.prepare(*load_bot("house:random", self.limits), ruleset)
        except BuildError as error:
            raise SandboxFaultError(f"Cannot build the trial's opponent. {error}") from error
        examiner = Examiner(
            self.sandbox, self.limits, opponent, time_control or trial_time_control()
        )
        with borrow_core(for_build=True):
            return examiner.examine(contestant, ruleset, is_brief=is_brief)

    def play(
        self,
        first: Contestant,
        second: Contestant,
        settings: MatchSettings,
        pairs: Iterable[int],
        on_move: OnMove | None = None,
        while_waiting: Callable[[], object] = lambda: None,
        *,
        is_casual: bool = False,
    ) -> Generator[tuple[PlayedGame, PlayedGame], None, None]:
        """Play the pairs of these numbers, taking each only when the one before has been used.

        Holds a core and its processes until it is exhausted or closed, by the same thread.
        `while_waiting` is called again and again while the core is lent, and may raise.
        """
        ruleset = settings.ruleset
        lines, plies = settings.openings((first.dialect, second.dialect))
        table = Table(self._player(first), self._player(second), fresh=settings.fresh)
        first_time, second_time = settings.time_control, settings.second_time_control
        try:
            judge = self.prepare_judge(ruleset) if settings.adjudicate else None
        except ValueError as error:
            raise SandboxFaultError(str(error)) from error
        waiting = iter(pairs)
        for opening_pair in waiting:
            # Processes stay on the core where they began, so they end when it is given up.
            with (
                hold_core() as core,
                closing(table),
                closing(judge) if judge else nullcontext(),
                closing(Lender(core, is_casual=is_casual)) as lender,
            ):
                between_moves = _lending(lender, table, on_move, while_waiting)
                is_quick = False
                turn_ends = time.monotonic() + _TURN_ON_A_CORE_SECONDS
                for pair in chain([opening_pair], waiting):
                    one, other = plan_pair(
                        ruleset, first_time, settings.seed, pair, plies, lines, second_time
                    )
                    lender.take(while_waiting)
                    if is_quick and time.monotonic() >= lender.next_look and lender.must_lend():
                        lender.lend(while_waiting)
                    began, watch = time.monotonic(), None if is_quick else between_moves
                    judging = None if is_played_out(pair) else judge
                    games = table.play(one, watch, judging), table.play(other, watch, judging)
                    is_quick = not on_move and time.monotonic() - began < _QUICK_PAIR_SECONDS
                    table.pause()
                    lender.release()
                    yield games
                    if time.monotonic() > turn_ends and could_give_way():
                        break

    def reply(
        self,
        contestant: Contestant,
        ruleset: str,
        moves: Sequence[str],
        time_control: TimeControl,
        seed: int,
    ) -> Reply:
        """One move from a new process. Raises `Forfeit`, or `ValueError` for bad `moves`."""
        side = self._player(contestant).side
        with borrow_core():
            return ask_move(
                side, ruleset, moves, time_control, seed, max_comment_chars=max_comment_chars()
            )

    def _player(self, contestant: Contestant) -> SandboxedPlayer:
        return SandboxedPlayer(contestant, self.sandbox, self.limits)


def _lending(
    lender: Lender, table: Table, on_move: OnMove | None, while_waiting: Callable[[], object]
) -> OnMove:
    def between_moves(record: GameRecord, first_is_south: bool) -> None:
        if on_move:
            on_move(record, first_is_south)
        if time.monotonic() >= lender.next_look and lender.must_lend():
            table.pause()
            lender.lend(while_waiting)

    return between_moves
