"""Saves edits that may come from several tabs, late, twice or out of order, and loses no text.

Each tab has a random name and counts its edits. A file's *history* lists the last edit that its
text has from each tab, the newest last, as in `[["5f1c", 1], ["09ab", 42]]`. That tells three cases
apart. The stored text already has the edit: nothing changes. The edit began from the stored text:
it replaces it. Otherwise the two conflict, and the stored text moves to a copy.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from aloka_tournaments.editor.draft_files import changing, clean_path, new_file, paths_of
from aloka_tournaments.models.drafts import PATH_LENGTH, Draft, DraftFile

History = Sequence[tuple[str, int]]


@dataclass(frozen=True)
class Edit:
    path: str
    text: str
    history: History


def save_edits(draft: Draft, edits: Sequence[Edit], known_revision: int) -> bool:
    """Returns whether the draft now holds just what the sender has."""
    if not edits:
        return draft.revision == known_revision
    with changing(draft):
        as_sent = [draft.revision == known_revision, *(_save(draft, edit) for edit in edits)]
    return all(as_sent)


def original_of(path: str) -> str | None:
    """If a conflict made this file, the one that it is a copy of."""
    found = re.fullmatch(r"(.+)\.copy-\d+\.txt", path)
    return found[1] if found else None


def _save(draft: Draft, edit: Edit) -> bool:
    """Returns False if the edit is out of date, or conflicts."""
    path, content = clean_path(edit.path), edit.text.encode(errors="replace")
    file = draft.files.filter(path=path).first() or DraftFile(draft=draft, path=path)
    if file.pk and _includes(file.history, edit.history):
        return False
    stored = bytes(file.content)
    conflicts = file.pk and not _includes(edit.history, file.history) and stored != content
    if conflicts:
        new_file(draft, _copy_path(path, paths_of(draft)), stored).save()
    file.content, file.is_text, file.history = content, True, edit.history
    file.save()
    return not conflicts


def _includes(history: History, other: History) -> bool:
    """Whether `history` has the newest edit of `other`."""
    tab, number = other[-1]
    return dict(history).get(tab, 0) >= number


def _copy_path(path: str, taken: Sequence[str]) -> str:
    """It ends in .txt, so that no compiler reads it."""
    stem = path[: PATH_LENGTH - 20]
    names = (f"{stem}.copy-{number}.txt" for number in count(1))
    return next(name for name in names if name not in taken)
