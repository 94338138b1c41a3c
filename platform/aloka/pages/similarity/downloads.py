"""The sources of several works as one zip, with a folder for each."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.http import FileResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from aloka.pages.common import kept_files
from aloka.pages.common.attachments import file_attachment
from aloka.pages.tournaments.exports.file_streams import zip_stream
from aloka_tournaments.bots.version_files import files_of
from aloka_tournaments.comparisons.works import Work
from aloka_tournaments.refusals import RefusedError

SOURCES_PATH = re.compile(r"/[a-z]+/[0-9]+/sources\.zip")
"""It can take long to write."""

_LONGEST_FOLDER = 40
# What some system takes for a separator, a drive or a step up, or refuses in a name.
_UNSAFE = re.compile(r'[\0-\x1f\x7f\\:*?"<>|\ud800-\udfff]|[. ](?=/|\Z)|\A/')


def sources_zip(works: Sequence[Work], name: str) -> FileResponse:
    """Raises `SandboxFaultError` if the storage fails."""
    subject = f"sources {[(_folder(work), work.version.digest) for work in works]}"
    if (file := kept_files.find(subject)) is None:
        with kept_files.one_at_a_time():
            file = kept_files.find(subject) or kept_files.keep(subject, zip_stream(_files(works)))
    return file_attachment(file, slugify(f"{name} sources") + ".zip", "application/zip")


def _folder(work: Work) -> str:
    """The id keeps names apart that differ only in what a folder's name loses."""
    name = slugify(work.name, allow_unicode=True)[:_LONGEST_FOLDER]
    return f"{name or 'version'}-{work.version.pk}"


def _files(works: Sequence[Work]) -> Iterator[tuple[str, datetime, bytes]]:
    for work in works:
        try:
            files = files_of(work.version)
        except RefusedError as refusal:
            files = {_("cannot be opened") + ".txt": f"{refusal}\n".encode()}
        taken: set[str] = set()
        for path, content in sorted(files.items()):
            safe = _UNSAFE.sub("_", path)
            while safe.casefold() in taken:  # Windows and macOS would keep only one of the two.
                safe += "_"
            taken.add(safe.casefold())
            yield f"{_folder(work)}/{safe}", work.version.created_at, content
