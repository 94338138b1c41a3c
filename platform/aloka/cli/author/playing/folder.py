"""The folder of `aloka match --save`, from which `--resume` goes on after any interruption.

It holds `match.json`, `games.jsonl`, and files such as `07-south.input` and `07-south.log`.
A pair is saved once both its lines are in `games.jsonl`. They are written after its other files,
so whatever an interruption leaves behind belongs to the one pair that is then played again.
"""

import fcntl
import json
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Self

from aloka.cli.author.playing.saved_terms import LARGEST_SETUP_MB, SETUP_FILE, Setup
from aloka.cli.errors import CommandError
from aloka.cli.terminal import printable
from aloka_engines.records import GameRecord
from aloka_engines.records.json_lines import write_json_line
from aloka_engines.referee.pairs import PlannedGame, plan_pair
from aloka_engines.rulesets.state import SEAT_NAMES
from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.orders.playing import PlayedPair

_RECORDS_FILE = "games.jsonl"
_LONGEST_LINE = 16 * 2**20


class MatchFolder:
    def __init__(self, path: Path, setup: Setup, records: BinaryIO) -> None:
        self.path = path
        self.setup = setup
        self.games = 0
        """How many are saved."""
        self._records = records
        self._settings = setup.terms.settings()

    @classmethod
    def create(cls, path: Path, setup: Setup) -> Self:
        with _writing(path):
            path.mkdir(parents=True, exist_ok=True)
            if any(path.iterdir()):
                hint = f", or go on with: {_command(path)}" if (path / SETUP_FILE).exists() else "."
                raise CommandError(
                    printable(f"{path} is not empty. Choose a new folder for --save{hint}")
                )
            records = _locked((path / _RECORDS_FILE).open("x+b"))
            try:
                with (path / SETUP_FILE).open("w", encoding="utf-8") as file:
                    file.write(setup.to_json())
                    file.flush()
                    os.fsync(file.fileno())
            except OSError:  # The same command must work once there is space.
                records.close()
                for name in (SETUP_FILE, _RECORDS_FILE):
                    (path / name).unlink(missing_ok=True)
                raise
        return cls(path, setup, records)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Changes nothing in it. Raises `ValueError`, which does not name the folder."""
        if not path.is_dir():
            raise ValueError("It is not a folder." if path.exists() else "There is no such folder.")
        if not (path / SETUP_FILE).is_file():
            raise ValueError(
                f"It has no {SETUP_FILE}, so it is not a match that --save began. "
                "Matches that Aloka 1.0.0 saved have none, and cannot be resumed."
            )
        if not (path / _RECORDS_FILE).is_file():
            raise ValueError(f"Its {_RECORDS_FILE} is missing.")
        try:
            with (path / SETUP_FILE).open("rb") as file:
                data = file.read(LARGEST_SETUP_MB * 2**20)
            try:
                setup = Setup.from_json(data)
            except ValueError as error:
                cause = str(error).rstrip(".")
                raise ValueError(f"Its {SETUP_FILE} cannot be used. {cause}.") from None
            return cls(path, setup, _locked((path / _RECORDS_FILE).open("r+b")))
        except OSError as error:
            raise ValueError(f"Cannot open {error.filename}: {error.strerror}.") from error

    @property
    def resume_command(self) -> str:
        return printable(_command(self.path))

    def recover(self) -> bool:
        """Counts the whole pairs, and says if it cut off anything after them.

        Raises `ValueError` for other damage.
        """
        end = 0
        for count, _ in enumerate(self._read_records(), 1):
            if count % 2 == 0:
                self.games, end = count, self._records.tell()
        with _writing(self.path):
            self._records.seek(end)
            is_cut = bool(self._records.read(_LONGEST_LINE).strip())
            self._records.truncate(end)
            self._records.seek(max(0, end - 1))
            if self._records.read() not in (b"", b"\n"):
                self._append(b"\n")
        return is_cut

    def saved_pairs(self) -> Iterator[PlayedPair]:
        records = islice(self._read_records(), self.games)
        games = (self._played(number, record) for number, record in enumerate(records, 1))
        return zip(games, games, strict=True)

    def write(self, pair: PlayedPair) -> None:
        with _writing(self.path, f" When that is fixed, go on with: {self.resume_command}"):
            for number, game in enumerate(pair, self.games + 1):
                for seat in SEAT_NAMES:
                    self._file(number, seat, "input").write_text(game.inputs[seat], "utf-8")
                    if log := game.logs[seat]:
                        self._file(number, seat, "log").write_text(log, "utf-8")
                    else:  # An interrupted try at this game may have left one.
                        self._file(number, seat, "log").unlink(missing_ok=True)
            self._append("".join(write_json_line(game.record) for game in pair).encode())
        self.games += 2

    def close(self) -> None:
        self._records.close()

    def _append(self, data: bytes) -> None:
        """Past the file's buffer, so that a kill loses nothing that has been reported."""
        descriptor = self._records.fileno()
        while data:
            data = data[os.pwrite(descriptor, data, os.fstat(descriptor).st_size) :]

    def _read_records(self) -> Iterator[GameRecord]:
        self._records.seek(0)
        count = 0
        lines = iter(lambda: self._records.readline(_LONGEST_LINE), b"")
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            record = _record_of(line)
            # Only the last line can be torn. One with a CR in it is many lines, wrongly saved.
            if record is None and b"\r" not in line.strip() and not any(map(bytes.strip, lines)):
                return
            if record is None or not self._is_game(count + 1, record):
                raise ValueError(
                    f"Line {number:,} of its {_RECORDS_FILE} is not a whole record of game "
                    f"{count + 1:,} of this match. Restore the file. Or delete that line and "
                    "those after it, to play those games again."
                )
            count += 1
            yield record

    def _is_game(self, number: int, record: GameRecord) -> bool:
        planned = self._planned(number)
        is_ours = (record.seed, record.ruleset) == (planned.setup.seed, planned.setup.ruleset)
        return is_ours and record.result is not None and number <= self.setup.terms.games

    def _planned(self, number: int) -> PlannedGame:
        """With the right seed and seats, though not the right opening."""
        settings, (pair, game) = self._settings, divmod(number - 1, 2)
        return plan_pair(settings.ruleset, settings.time_control, settings.seed, pair, 0)[game]

    def _played(self, number: int, record: GameRecord) -> PlayedGame:
        logs, inputs = (
            {seat: _text_of(self._file(number, seat, kind)) for seat in SEAT_NAMES}
            for kind in ("log", "input")
        )
        return PlayedGame(record, self._planned(number).first_is_south, logs, inputs)

    def _file(self, number: int, seat: str, kind: str) -> Path:
        digits = len(str(self.setup.terms.games))
        return self.path / f"{number:0{digits}}-{SEAT_NAMES[seat].lower()}.{kind}"


def _command(path: Path) -> str:
    return f"aloka match --resume {shlex.quote(str(path))}"


def _locked(file: BinaryIO) -> BinaryIO:
    """The lock is not inherited by the jobs, so it ends at once if the command is killed."""
    with suppress(OSError):  # Some network drives have no locks.
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            file.close()
            raise ValueError(
                "Another `aloka match` is playing in it. Stop that one first."
            ) from None
    return file


def _record_of(line: bytes) -> GameRecord | None:
    with suppress(ValueError, RecursionError):
        if isinstance(values := json.loads(line), dict):
            return GameRecord.from_dict(values)
    return None


def _text_of(path: Path) -> str:
    try:
        return path.read_bytes().decode(errors="replace")
    except FileNotFoundError:
        return ""


@contextmanager
def _writing(path: Path, hint: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Cannot save games in {path}: {error.strerror}.{hint}"
        raise CommandError(printable(message)) from error
