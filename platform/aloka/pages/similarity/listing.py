"""A version's files, as a page shows them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from aloka.pages.common import source_text
from aloka.pages.similarity.highlighting import highlight
from aloka_tournaments.similarity.code_files import is_code, without_notebooks

MOST_ROWS = 5000


@dataclass
class ListedFile:
    path: str
    size: int
    lines: list[str] = field(default_factory=list)
    remark: str = ""
    """Why it has no lines: `binary`, `large`, or `no-room` on this page."""


class Listing(NamedTuple):
    files: list[ListedFile]
    unlisted: int


def listing(files: Mapping[str, bytes], only: str | None = None) -> Listing:
    """Code first. `only` is the path of one file, which then has the whole page."""
    files = without_notebooks(files)
    paths = [path for path in files if only in (None, path)]
    paths.sort(key=lambda path: (not is_code(path), path.count("/"), path))
    listed = [ListedFile(path, len(files[path])) for path in paths[: source_text.MOST_FILES]]
    size, rows = source_text.MOST_BYTES, source_text.MOST_FILE_LINES if only else MOST_ROWS
    for file in listed:
        if file.size > source_text.MOST_FILE_BYTES:
            file.remark = "large"
        elif (size := size - file.size) < 0:
            file.remark = "no-room"
        elif (lines := source_text.lines_of(files[file.path])) is None:
            file.remark = "binary"
        elif len(lines) > rows:
            file.remark = "large" if len(lines) > source_text.MOST_FILE_LINES else "no-room"
        else:
            file.lines, rows = lines, rows - len(lines)
    coloured = highlight([(file.path, file.lines) for file in listed])
    for file, html in zip(listed, coloured, strict=True):
        file.lines = list(html)
    return Listing(listed, len(paths) - len(listed))
