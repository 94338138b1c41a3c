"""Finds where a compiler's message or a traceback names a line of the author's files."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from aloka_sandbox.interface import BOT_FOLDER

# Not the end of a longer path, such as a library's own main.py.
_BEFORE = rf"(?<![\w./-])(?:(?:file://)?{BOT_FOLDER}/|\./)?"
_AFTER = (
    r'(?:", line |:line |[:(])'  # File "main.py", line 3; Program.cs:line 3; main.c:3; a.ts(3,5)
    r"(?P<line>[1-9]\d{0,6})(?:[:,](?P<column>\d{1,5}))?(?!\d)"
)


class Place(NamedTuple):
    start: int
    end: int
    """With `start`, the span of the text that names it."""
    file: str
    line: int
    column: int | None


def find_places(text: str, files: Collection[str]) -> list[Place]:
    """`files` are the paths within the bot's folder."""
    if not files:
        return []
    # Java's traces leave out the folder.
    uses = Counter(PurePosixPath(path).name for path in files)
    paths = {name: path for path in files if uses[name := PurePosixPath(path).name] == 1}
    paths |= {path: path for path in files}
    names = "|".join(map(re.escape, sorted(paths, key=len, reverse=True)))
    return [
        Place(
            *found.span(),
            paths[found["name"]],
            int(found["line"]),
            int(found["column"]) if found["column"] else None,
        )
        for found in re.finditer(f"{_BEFORE}(?P<name>{names}){_AFTER}", text)
    ]
