"""From a BOT on the command line to an upload. Works on any system."""

import os
import re
from dataclasses import replace
from pathlib import Path

from aloka_engines.dialects import get_dialect
from aloka_engines.house import HOUSE_BOTS, house_source
from aloka_engines.spelling import find_choice, tidy
from aloka_sandbox.errors import BuildError
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Upload, inspect_upload, pack_path
from aloka_tournaments.champion.uploads import CHAMPION, LEVELS, champion_upload

HOUSE_PREFIX = "house:"
HOUSE_NAMES = (*HOUSE_BOTS, *LEVELS, CHAMPION)


def load_bot(
    argument: str,
    limits: Limits,
    *,
    language: str | None = None,
    entry: str | None = None,
    dialect: str | None = None,
    without: Path | None = None,
) -> tuple[str, Upload]:
    """The name and upload of a path or of `house:NAME`. Raises `ValueError`.

    The settings apply to a path only, and `dialect` only if the bot does not name its own.
    `without` is a folder that is no part of the bot, though it may be inside it.
    """
    if dialect is not None:
        get_dialect(dialect)
    if name := house_name(argument):
        if name not in HOUSE_BOTS:
            return HOUSE_PREFIX + name, champion_upload(name)
        return HOUSE_PREFIX + name, Upload(f"{name}.py", house_source(name), dialect="aloka")

    path = Path(argument).expanduser()
    try:
        if not argument or not path.exists():
            meant = find_choice(argument, HOUSE_NAMES)
            hint = f" Did you mean {HOUSE_PREFIX}{meant}?" if meant else ""
            raise ValueError(f"There is no file or folder {argument!r}.{hint}")
        upload = replace(pack_path(path, limits, without), language=language, entry=entry)
    except OSError as error:
        raise ValueError(f"Cannot read {error.filename or argument}: {error.strerror}.") from error
    if dialect is not None and not _names_a_dialect(upload, limits):
        upload = replace(upload, dialect=dialect)
    return _name_of(path), upload


def house_name(argument: str) -> str | None:
    """None for a path."""
    typed = re.fullmatch(r"house ?:(.*)", tidy(argument), re.IGNORECASE | re.DOTALL)
    if not typed or (os.path.lexists(argument) and not argument.startswith(HOUSE_PREFIX)):
        return None
    if name := find_choice(typed[1], HOUSE_NAMES):
        return name
    known = ", ".join(HOUSE_PREFIX + bot for bot in HOUSE_NAMES)
    raise ValueError(f"There is no house bot {typed[1]!r}. Choose from {known}.")


def _names_a_dialect(upload: Upload, limits: Limits) -> bool:
    try:
        return inspect_upload(upload, limits).dialect is not None
    except BuildError:
        return False  # Its build will say why there is no telling.


def _name_of(path: Path) -> str:
    name = path.resolve().name if path.is_dir() else path.stem.removesuffix(".tar")
    # A file name may hold bytes that are no text, and a record must be able to store it.
    return name.encode(errors="replace").decode() or "bot"
