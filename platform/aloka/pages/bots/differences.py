"""What changed between two sets of files, line by line, within fixed bounds of time and size."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import Match, SequenceMatcher
from itertools import accumulate, islice, takewhile
from operator import eq
from pathlib import PurePosixPath
from typing import NamedTuple

from aloka.pages.common.source_text import (
    MOST_BYTES,
    MOST_FILE_BYTES,
    MOST_FILE_LINES,
    MOST_FILES,
    lines_of,
    shown,
)

MOST_ROWS = 2000
_MOST_STEPS = 1_000_000
_CONTEXT = 3


class Row(NamedTuple):
    kind: str
    """`same`, `removed`, `added`, or `gap` for lines that are left out."""
    old: int | None = None
    new: int | None = None
    text: str = ""


@dataclass
class FileChange:
    path: str
    kind: str
    """`added`, `removed` or `changed`."""
    old_size: int
    new_size: int
    old_path: str = ""
    """If it was renamed."""
    rows: list[Row] = field(default_factory=list)
    added: int = 0
    removed: int = 0
    remark: str = ""
    """Why rows are missing: `binary`, `large`, `same-text`, or `no-room` on the page."""


class Difference(NamedTuple):
    files: list[FileChange]
    unlisted: int
    """Files that differ too, beyond `MOST_FILES`."""
    unchanged: int


def compare(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> Difference:
    renamed = _renamed(old, new)
    old = {renamed.get(path, path): content for path, content in old.items()}
    old_paths = {now: before for before, now in renamed.items()}
    paths = old.keys() | new.keys()
    differing = [path for path in paths if old.get(path) != new.get(path) or path in old_paths]
    # Small edits first, so that a vendored library or a data file cannot crowd them out.
    differing.sort(
        key=lambda path: (path not in old or path not in new, len(new.get(path, b"")), path)
    )

    budget, files = _Budget(), []
    for path in differing[:MOST_FILES]:
        kind = "added" if path not in old else "removed" if path not in new else "changed"
        before, after = old.get(path, b""), new.get(path, b"")
        change = FileChange(path, kind, len(before), len(after), old_paths.get(path, ""))
        _fill(change, before, after, budget)
        files.append(change)
    files.sort(key=lambda change: (change.kind != "changed", change.path))
    return Difference(files, len(differing) - len(files), len(paths) - len(differing))


def _renamed(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> dict[str, str]:
    """People often send `bot.py` again as `bot2.py`."""
    gone, come = list(old.keys() - new.keys()), list(new.keys() - old.keys())
    if len(gone) == len(come) == 1 == len({PurePosixPath(path).suffix for path in gone + come}):
        return {gone[0]: come[0]}
    return {}


@dataclass
class _Budget:
    """What is left for the rest of the files."""

    size: int = MOST_BYTES
    rows: int = MOST_ROWS
    steps: int = _MOST_STEPS


def _fill(change: FileChange, before: bytes, after: bytes, budget: _Budget) -> None:
    if max(len(before), len(after)) > MOST_FILE_BYTES:
        change.remark = "large"
        return
    if len(before) + len(after) > budget.size:
        change.remark = "no-room"
        return
    budget.size -= len(before) + len(after)
    old, new = lines_of(before), lines_of(after)
    if old is None or new is None:
        change.remark = "binary"
    elif max(len(old), len(new)) > MOST_FILE_LINES:
        change.remark = "large"
    elif old == new:
        change.remark = "same-text" if change.kind == "changed" and before != after else ""
    else:
        _fill_rows(change, _Matcher(old, new, budget), budget)


def _fill_rows(change: FileChange, matcher: "_Matcher", budget: _Budget) -> None:
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            change.removed += old_end - old_start
            change.added += new_end - new_start
    rows = matcher.rows()
    change.rows = [row._replace(text=shown(row.text)) for row in islice(rows, budget.rows)]
    budget.rows -= len(change.rows)
    if next(rows, None):
        change.remark = "no-room"


class _Matcher(SequenceMatcher[str]):
    """difflib can take minutes. Past the budget, this reports what is left as replaced whole.

    That is still a true difference, only not the shortest.
    """

    def __init__(self, old: list[str], new: list[str], budget: _Budget) -> None:
        super().__init__(None, old, new)
        self._old, self._new, self._budget = old, new, budget
        # A search visits each old line, and each place where the new file has it.
        places = self.b2j  # type: ignore[attr-defined]
        self._steps = [0, *accumulate(1 + len(places.get(line, ())) for line in old)]

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        assert ahi is not None and bhi is not None
        if self._budget.steps > 0:
            self._budget.steps -= self._steps[ahi] - self._steps[alo]
            if (match := super().find_longest_match(alo, ahi, blo, bhi)).size:
                return match
        # difflib never starts from a common line, so it misses the end of a table of numbers.
        if (ahi, bhi) == (len(self._old), len(self._new)):
            alike = map(eq, reversed(self._old[alo:]), reversed(self._new[blo:]))
            size = sum(takewhile(bool, alike))
            return Match(ahi - size, bhi - size, size)
        return Match(alo, blo, 0)

    def rows(self) -> Iterator[Row]:
        for number, group in enumerate(self.get_grouped_opcodes(_CONTEXT)):
            if number:
                yield Row("gap")
            for tag, old_start, old_end, new_start, new_end in group:
                old, new = range(old_start, old_end), range(new_start, new_end)
                if tag == "equal":
                    pairs = zip(old, new, strict=True)
                    yield from (Row("same", i + 1, j + 1, self._new[j]) for i, j in pairs)
                else:
                    yield from (Row("removed", i + 1, None, self._old[i]) for i in old)
                    yield from (Row("added", None, j + 1, self._new[j]) for j in new)
