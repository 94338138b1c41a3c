"""One refereed game, from the greetings to the verdict."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from aloka_engines.dialects import get_dialect
from aloka_engines.dialects.dialect import RESIGN
from aloka_engines.records import GameRecord
from aloka_engines.referee.openings import choose_opening
from aloka_engines.referee.player import Forfeit, Player
from aloka_engines.referee.verdicts import describe_ending, illegal_move
from aloka_engines.rulesets import State, get_ruleset
from aloka_engines.rulesets.state import OPPONENT, SEAT_NAMES, IllegalMove
from aloka_engines.time_control import TimeControl

STARVED_PERCENT = 25


@dataclass(frozen=True)
class GameSetup:
    ruleset: str
    time_control: TimeControl
    seed: int
    """Told to the bots."""
    opening_plies: int = 0
    opening_seed: int = 0
    opening_number: int = 0
    """With the opening's seed, it picks the random plies."""
    line: tuple[str, ...] = ()
    """Moves to play first, set-ups included. Random plies follow, up to `opening_plies`."""
    north_time_control: TimeControl | None = None
    """Only where it differs from `time_control`, which is then South's."""


class Ruling(NamedTuple):
    result: str
    detail: str


class Judge(Protocol):
    """May end one game early. Whatever it raises is a fault of ours."""

    def rule(self, state: State, moves: Sequence[str]) -> Ruling | None:
        """Called after each move of a bot that leaves the game unfinished, except a set-up."""


class Side:
    """A bot and our conversation with it, which lasts for as many games as the match does."""

    def __init__(
        self,
        name: str,
        player: Player,
        dialect: str = "aloka",
        *,
        take_starved_ms: Callable[[], float] = lambda: 0.0,
    ) -> None:
        self.name = name
        self.take_starved_ms = take_starved_ms
        """How long other programs have kept the bot from its core, since the last call."""
        self.dialect = get_dialect(dialect)(player)

    def dismiss(self) -> None:
        """End the bot's process. Its next game, if it has one, starts another."""
        self.dialect.dismiss()


class Reply(NamedTuple):
    move: str
    comment: str
    ms: float


def play_game(
    setup: GameSetup,
    south: Side,
    north: Side,
    *,
    max_comment_chars: int = 200,
    max_starved_percent: int = STARVED_PERCENT,
    on_move: Callable[[GameRecord], None] | None = None,
    judge: Judge | None = None,
) -> GameRecord:
    """Play to a result. `on_move` sees the record as it grows, and must copy what it keeps."""
    sides = {"S": south, "N": north}
    return _Game(setup, sides, max_comment_chars, max_starved_percent, on_move).play(judge)


def ask_move(
    side: Side,
    ruleset: str,
    moves: Sequence[str],
    time_control: TimeControl,
    seed: int,
    *,
    max_comment_chars: int = 200,
) -> Reply:
    """One legal move, or `resign`, from a process that is then ended. Raises `Forfeit`."""
    get_dialect(side.dialect.name, ruleset)
    state = get_ruleset(ruleset).start()
    for move in moves:
        state = state.play(move)
    if state.result is not None:
        raise ValueError("The game is over, so there is no move to ask for.")
    try:
        side.dialect.begin(ruleset, state.to_move, seed, time_control)
        move, comment, ms = side.dialect.ask_move(state, list(moves), time_control.base_ms)
    finally:
        side.dismiss()
    if move != RESIGN:
        try:
            state.play(move)
        except IllegalMove as error:
            raise illegal_move(state, move, error) from None
    return Reply(move, publishable(comment, max_comment_chars), ms)


class _Game:
    def __init__(
        self,
        setup: GameSetup,
        sides: dict[str, Side],
        max_comment_chars: int,
        max_starved_percent: int,
        on_move: Callable[[GameRecord], None] | None,
    ) -> None:
        self._setup = setup
        self._dialects = {seat: side.dialect for seat, side in sides.items()}
        self._max_comment_chars = max_comment_chars
        self._sides = sides
        self._max_starved_percent = max_starved_percent
        self._moves_asked = dict.fromkeys(sides, 0)
        self._on_move = on_move
        self._state = get_ruleset(setup.ruleset).start()
        south, north = setup.time_control, setup.north_time_control or setup.time_control
        self._time_controls = {"S": south, "N": north}
        self._increments = {"S": south.increment_ms, "N": north.increment_ms}
        self._clocks = {"S": float(south.base_ms), "N": float(north.base_ms)}
        self._greeted: list[str] = []
        self._record = GameRecord(
            setup.ruleset, sides["S"].name, sides["N"].name, setup.seed, str(setup.time_control)
        )
        if setup.north_time_control:
            self._record.north_time_control = str(north)
        for dialect in self._dialects.values():
            get_dialect(dialect.name, setup.ruleset)

    def play(self, judge: Judge | None) -> GameRecord:
        record = self._record
        try:
            self._greet()
            for side in self._sides.values():
                side.take_starved_ms()  # Start-up has a time of its own.
            if record.result is None:
                self._play_for_the_bots(self._setup.line)
            while record.result is None and self._state.setting_up:
                self._play_turns(until=len(record.moves) + 1)
            if record.result is None:
                self._play_random_plies()
                if judge:
                    self._play_before(judge)
                else:
                    self._play_turns()
        except BaseException:
            # After a fault, a process left in mid-game must not meet the next game.
            for dialect in self._dialects.values():
                dialect.abandon()
            raise
        if record.result is None:
            record.result, record.reason = self._state.result, "rules"
            record.detail = describe_ending(self._state)
        record.scores = self._state.scores
        record.starved = any(map(self._was_starved, self._sides))
        for seat in self._greeted:
            with suppress(Forfeit):  # The game is over: how a bot takes the news is not judged.
                self._dialects[seat].finish(str(record.result))
        return record

    def _was_starved(self, seat: str) -> bool:
        allowed_ms = self._time_controls[seat].total_ms(self._moves_asked[seat])
        starved_ms = min(self._sides[seat].take_starved_ms(), allowed_ms)
        return 100 * starved_ms > self._max_starved_percent * allowed_ms

    def _greet(self) -> None:
        setup = self._setup
        for seat, dialect in self._dialects.items():
            self._greeted.append(seat)
            try:
                dialect.begin(setup.ruleset, seat, setup.seed, self._time_controls[seat])
            except Forfeit as forfeit:
                self._forfeit(seat, forfeit, "at start-up")
                return

    def _play_random_plies(self) -> None:
        setup, state = self._setup, self._state
        if (plies := setup.opening_plies - state.ply) > 0:
            chance = setup.opening_seed, setup.opening_number
            self._play_for_the_bots(choose_opening(setup.ruleset, state.position, plies, *chance))

    def _play_for_the_bots(self, moves: Sequence[str]) -> None:
        record = self._record
        for move in moves:
            # Random plies are chosen without the line's history, so one might repeat a position.
            if (after := self._state.play(move)).result is not None:
                break
            self._state = after
            record.moves.append(move)
            record.times_ms.append(0)
            record.comments.append("")
            record.opening_plies = self._state.ply
            self._report(self._state)

    def _play_before(self, judge: Judge) -> None:
        record = self._record
        while True:
            self._play_turns(until=len(record.moves) + 1)
            if record.result or self._state.result:
                return
            if ruling := judge.rule(self._state, record.moves):
                record.result, record.detail = ruling
                record.reason = "adjudicated"
                return

    def _play_turns(self, until: int | None = None) -> None:
        """Ask for moves until the game ends, or has `until` moves.

        Every ply of every game goes through this loop, which is why it works on local names.
        """
        state, dialects, clocks, record = self._state, self._dialects, self._clocks, self._record
        moves, times, comments = record.moves, record.times_ms, record.comments
        asked = self._moves_asked
        increments, watched = self._increments, self._on_move is not None
        has_bank = increments["S"] is not None or increments["N"] is not None
        try:
            while state.result is None and len(moves) != until:
                seat = state.to_move
                dialect = dialects[seat]
                asked[seat] += 1
                on_clock = has_bank and dialect.on_clock
                move, comment, ms = dialect.ask_move(state, moves, clocks[seat])
                try:
                    state = state.play(move)
                except IllegalMove as error:
                    if move != RESIGN:
                        raise illegal_move(state, move, error) from None
                    self._lose(seat, "resign", f"{SEAT_NAMES[seat]} resigned {self._when()}")
                    break
                if on_clock and (increment := increments[seat]) is not None:
                    clocks[seat] += increment - ms
                moves.append(move)
                times.append(int(ms * 100 + 0.5) / 100)
                comments.append(comment and publishable(comment, self._max_comment_chars))
                if watched:
                    self._report(state)
        except Forfeit as forfeit:
            self._forfeit(state.to_move, forfeit, self._when())
        self._state = state

    def _report(self, state: State) -> None:
        if self._on_move is not None:
            self._record.scores = state.scores
            self._on_move(self._record)

    def _when(self) -> str:
        return f"on move {len(self._record.moves) + 1}"

    def _forfeit(self, seat: str, forfeit: Forfeit, when: str) -> None:
        self._lose(seat, forfeit.reason, forfeit.describe(SEAT_NAMES[seat], when))
        # A late or stray reply dies with the process, and cannot leak into the next game.
        self._greeted.remove(seat)
        self._dialects[seat].abandon()

    def _lose(self, seat: str, reason: str, detail: str) -> None:
        record = self._record
        record.result, record.reason, record.detail = OPPONENT[seat], reason, detail


def publishable(comment: str, max_chars: int) -> str:
    """Comments reach pages, terminals and databases, so they hold no control characters."""
    comment = comment.strip()[:max_chars]
    if not comment.isprintable():
        comment = "".join(char if char.isprintable() else " " for char in comment)
    return comment.strip()
