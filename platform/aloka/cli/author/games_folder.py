"""The folder that `aloka games` fills. It is only ever added to, so a game keeps its number."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aloka.cli.errors import CommandError
from aloka.cli.terminal import printable
from aloka_engines.records.json_lines import write_json_line
from aloka_engines.rulesets.state import SEAT_NAMES

Game = Mapping[str, Any]
"""As the API gives it."""


class GamesFolder:
    """`games.jsonl`, and files such as `0007-game-1234-south.log` for its seventh game.

    Only numbers and our own words go into a file's name, never text from the site.
    """

    def __init__(self, folder: Path) -> None:
        self.records = folder / "games.jsonl"
        self.count = 0
        self._numbers: dict[bytes, int] = {}
        if folder.exists() and not folder.is_dir():
            raise CommandError(printable(f"{folder} is a file. Give a folder for the games."))
        if self.records.exists():
            self._read()

    def add(self, game: Game) -> bool:
        """Whether it was new."""
        if _key(game) in self._numbers:
            return False
        self.records.parent.mkdir(parents=True, exist_ok=True)
        with self.records.open("ab") as file:
            file.write(write_json_line(game).encode())
        self._note(game)
        return True

    def has_logs(self, game: Game) -> bool:
        return any(self._path(game, seat, "input").exists() for seat in SEAT_NAMES)

    def add_logs(self, game: Game, seats: list[dict[str, Any]]) -> None:
        # The inputs come last and at once, since `has_logs` takes one as a sign of the rest.
        drafts = {}
        for kind in ("log", "input"):
            for each in seats:
                if each["seat"] in SEAT_NAMES and (each[kind] or kind == "input"):
                    path = self._path(game, each["seat"], kind)
                    drafts[path] = path.with_name(f".{path.name}.part")
                    drafts[path].write_bytes(str(each[kind]).encode(errors="replace"))
        for path, draft in drafts.items():
            draft.replace(path)

    def _path(self, game: Game, seat: str, kind: str) -> Path:
        stem = f"{self._numbers[_key(game)]:04d}-game-{game['id']:d}-{SEAT_NAMES[seat].lower()}"
        return self.records.with_name(f"{stem}.{kind}")

    def _note(self, game: Game) -> None:
        key = _key(game)
        self.count += 1
        self._numbers.setdefault(key, self.count)

    def _read(self) -> None:
        with self.records.open("r+b") as file:
            line = b"\n"
            for number, line in enumerate(iter(file.readline, b""), 1):
                try:
                    if line.strip():
                        self._note(json.loads(line))
                except (ValueError, KeyError, TypeError, RecursionError):
                    is_ours = b'{"id": '.startswith(line[:7])
                    if line.endswith(b"\n") or not is_ours:
                        message = (
                            f"Line {number} of {self.records} is not a game that `aloka games` "
                            "wrote. Choose another folder."
                        )
                        raise CommandError(printable(message)) from None
                    # A run was stopped halfway through this line. The game will come again.
                    file.truncate(file.tell() - len(line))
                    return
            if not line.endswith(b"\n"):
                file.write(b"\n")


def _key(game: Game) -> bytes:
    """An id alone could be another site's, and a bot's name can change."""
    return hashlib.sha256(json.dumps([game["id"], game["seed"], game["moves"]]).encode()).digest()
