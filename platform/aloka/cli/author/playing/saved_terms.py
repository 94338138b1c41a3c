"""`match.json`: what a saved match needs to go on, and whether a command still asks for it."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from aloka.cli.author.playing.sides import Side
from aloka.cli.author.playing.terms import SIDE_FLAGS, Terms, count_games
from aloka_engines import get_ruleset
from aloka_engines.records import GameRecord
from aloka_engines.referee.pairs import choose_opening_plies
from aloka_sandbox.uploads import Upload
from aloka_sandbox.uploads.refusals import quote_all
from aloka_tournaments.arena.bot_arguments import house_name

SETUP_FILE = "match.json"
LARGEST_SETUP_MB = 50


@dataclass(frozen=True)
class SavedBot:
    argument: str
    """A house bot, or a path that works from any folder."""
    name: str
    files: dict[str, str]
    """The SHA-256 of each. A bot that is one file or archive has one, with an empty name."""

    @classmethod
    def of(cls, argument: str, name: str, upload: Upload) -> "SavedBot":
        files = {"": upload.content}
        if house_name(argument) is None:
            argument = str(Path(argument).expanduser().resolve())
            if Path(argument).is_dir():
                with zipfile.ZipFile(io.BytesIO(upload.content)) as packed:
                    files = {path: packed.read(path) for path in packed.namelist()}
        digests = {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}
        return cls(argument, name, digests)

    def check_same(self, now: "SavedBot") -> None:
        """Raises `ValueError`. A bot that has only moved is the same."""
        changed = {path for path, _ in self.files.items() ^ now.files.items()}
        if changed and now.argument != self.argument:
            raise ValueError(f"It began with {self.argument}, and {now.argument} is another bot.")
        if changed:
            where = "" if "" in changed else f", in {quote_all(changed)}"
            raise ValueError(
                f"{self.argument} has changed since the match began{where}. "
                "Undo the change, or start a new match."
            )


@dataclass(frozen=True)
class Setup:
    """Later releases read it, so a field is never renamed, and a new one has a default."""

    bots: tuple[SavedBot, SavedBot]
    terms: Terms
    jobs: int = 1
    sandbox: str | None = None

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=1) + "\n"

    @classmethod
    def from_json(cls, data: bytes) -> "Setup":
        """Raises `ValueError`."""
        from pydantic import TypeAdapter, ValidationError  # Slow, and only a resumed match asks.

        try:
            setup = TypeAdapter(cls).validate_python(json.loads(data))
        except ValidationError as error:
            first = error.errors()[0]
            raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
        except (ValueError, RecursionError):
            raise ValueError("It is not valid JSON.") from None
        terms = setup.terms
        get_ruleset(terms.ruleset)
        count_games(terms.games)
        choose_opening_plies(terms.ruleset, [], terms.opening_plies)
        terms.settings()
        for flag, side in zip(SIDE_FLAGS, terms.sides, strict=True):
            Side.parse(flag, side.settings())
        for line in terms.openings:
            GameRecord(terms.ruleset, moves=list(line)).states()
        return setup

    def check_flags(self, flags: Mapping[str, Any]) -> None:
        """Raises `ValueError` if one of them would change the games."""
        if began := [self.terms.as_typed(name) for name in self.terms.contradictions(flags)]:
            raise ValueError(
                f"It began with {' and '.join(began)}, which cannot change. "
                "Give only --resume, or start a new match."
            )
