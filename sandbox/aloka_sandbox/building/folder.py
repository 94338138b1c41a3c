"""Writes a bot's files to the folder that its sandbox will see."""

import posixpath
from pathlib import Path

from aloka_sandbox.languages import language_of
from aloka_sandbox.languages.language import BUILD_FOLDER, Files


def write_files(folder: Path, files: Files, entry: str) -> None:
    """Only plain files are made, in a new folder, so no write can be led elsewhere."""
    _make_folder(folder / BUILD_FOLDER)
    for name, content in files.items():
        path = folder / name
        _make_folder(path.parent)
        path.write_bytes(content)
        # Modes are set whatever the umask, since a bot may run as another user.
        path.chmod(0o755 if name == entry else 0o644)
    _link_data_beside_entry(folder, files, entry)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        folder.chmod(0o755)


def _link_data_beside_entry(folder: Path, files: Files, entry: str) -> None:
    """Lets `src/main.py` open `book.txt`, as it does when its author runs it from `src`."""
    home = posixpath.dirname(entry)
    if not home:
        return
    taken = {path.name for path in folder.iterdir()} | {"package.json"}
    for name in files:
        short = name.removeprefix(f"{home}/")
        if short != name and short.partition("/")[0] not in taken and not language_of(name):
            _make_folder((folder / short).parent)
            (folder / short).hardlink_to(folder / name)
