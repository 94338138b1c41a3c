"""From a BOT on the command line to an upload. Works on any system."""

from pathlib import Path

from aloka_engines.house import HOUSE_BOTS, house_source
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Upload, pack_path

HOUSE_PREFIX = "house:"


def load_bot(argument: str, limits: Limits) -> tuple[str, Upload]:
    """The name and upload of a path or of `house:NAME`. Raises `ValueError`."""
    if argument.startswith(HOUSE_PREFIX):
        name = argument.removeprefix(HOUSE_PREFIX)
        if name not in HOUSE_BOTS:
            known = ", ".join(HOUSE_PREFIX + bot for bot in HOUSE_BOTS)
            raise ValueError(f"There is no house bot {name!r}. Choose from {known}.")
        return argument, Upload(f"{name}.py", house_source(name), dialect="aloka")

    path = Path(argument).expanduser()
    try:
        if not argument or not path.exists():
            hint = f" Did you mean {HOUSE_PREFIX}{argument}?" if argument in HOUSE_BOTS else ""
            raise ValueError(f"There is no file or folder {argument!r}.{hint}")
        return _name_of(path), pack_path(path, limits)
    except OSError as error:
        raise ValueError(f"Cannot read {error.filename or argument}: {error.strerror}.") from error


def _name_of(path: Path) -> str:
    name = path.resolve().name if path.is_dir() else path.stem.removesuffix(".tar")
    # A file name may hold bytes that are no text, and a record must be able to store it.
    return name.encode(errors="replace").decode() or "bot"
