"""A draft's files: their names and limits, and adding, renaming and deleting one."""

import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from aloka_sandbox.limits import KB
from aloka_tournaments.models.drafts import PATH_LENGTH, Draft, DraftFile
from aloka_tournaments.refusals import RefusedError


def clean_path(typed: str) -> str:
    """Read as the name in an archive is. What only a build refuses, Run reports."""
    path = unicodedata.normalize("NFC", typed.strip()).replace("\\", "/").removeprefix("./")
    if len(path) > PATH_LENGTH:
        message = _("A file’s name may have at most %(limit)d characters.")
        raise RefusedError(message % {"limit": PATH_LENGTH}, "path")
    if not path.isprintable() or {"", ".", ".."} & set(path.split("/")):
        message = _("“%(name)s” cannot name a file. Use a name such as search.py or src/board.c.")
        shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in path)
        raise RefusedError(message % {"name": shown}, "path")
    return path


def new_file(draft: Draft, path: str, content: bytes) -> DraftFile:
    """Not saved yet."""
    is_text = False
    with suppress(UnicodeDecodeError):
        is_text = "\0" not in content.decode()
    history = [[secrets.token_hex(4), 1]]
    return DraftFile(draft=draft, path=path, content=content, is_text=is_text, history=history)


def check_limits(count: int, size: int) -> None:
    if count > settings.ALOKA_MAX_DRAFT_FILES:
        message = _("A draft may have at most %(limit)d files.")
        raise RefusedError(message % {"limit": settings.ALOKA_MAX_DRAFT_FILES})
    if size > settings.ALOKA_MAX_DRAFT_KB * KB:
        message = _("A draft may hold at most %(limit)d KB.")
        raise RefusedError(message % {"limit": settings.ALOKA_MAX_DRAFT_KB})


@contextmanager
def changing(draft: Draft) -> Iterator[None]:
    """Makes the block one revision, or undoes it if it takes the draft past a limit."""
    with transaction.atomic():
        draft.refresh_from_db(from_queryset=Draft.objects.select_for_update(no_key=True))
        count_before, size_before = _measure(draft)
        yield
        count, size = _measure(draft)
        # After an operator lowers a limit, a draft that is past it can still be made smaller.
        check_limits(count if count > count_before else 0, size if size > size_before else 0)
        draft.revision += 1
        draft.save(update_fields=["revision", "saved_at"])


def add_file(draft: Draft, typed_path: str) -> str:
    with changing(draft):
        path = _free_path(typed_path, paths_of(draft))
        new_file(draft, path, b"").save()
    return path


def rename_file(draft: Draft, path: str, typed_path: str) -> str:
    with changing(draft):
        file = _find(draft, path)
        file.path = _free_path(typed_path, [other for other in paths_of(draft) if other != path])
        file.save(update_fields=["path"])
    return file.path


def delete_file(draft: Draft, path: str, history: object) -> None:
    """`history` is the file's as its author last saw it."""
    with changing(draft):
        file = _find(draft, path)
        if file.history != history:
            raise RefusedError(_("This file was changed in another tab. Look at it again first."))
        if draft.files.count() == 1:
            raise RefusedError(_("A draft needs at least one file."))
        file.delete()


def paths_of(draft: Draft) -> list[str]:
    return list(draft.files.values_list("path", flat=True))


def _measure(draft: Draft) -> tuple[int, int]:
    size = draft.files.aggregate(size=Sum(Length("content"), default=0))["size"]
    return draft.files.count(), size


def _find(draft: Draft, path: str) -> DraftFile:
    path = clean_path(path)
    if file := draft.files.defer("content").filter(path=path).first():
        return file
    raise RefusedError(_("The draft has no file “%(name)s”.") % {"name": path})


def _free_path(typed: str, taken: Sequence[str]) -> str:
    path = clean_path(typed)
    if any(f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/") for other in taken):
        message = _("“%(name)s” clashes with a file or folder that the draft already has.")
        raise RefusedError(message % {"name": path}, "path")
    return path
