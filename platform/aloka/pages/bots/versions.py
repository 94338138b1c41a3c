"""The versions of a bot, and their files."""

from pathlib import PureWindowsPath

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponseBase

from aloka.access import visible_versions
from aloka.pages.challenges.summaries import attach_tests
from aloka.pages.common import kept_files
from aloka.pages.common.attachments import attachment, file_attachment
from aloka_tournaments.bots.stored_sources import read_source
from aloka_tournaments.models import Bot, Version

_SMALL_BYTES = 256 * 1024
_BYTES = "application/octet-stream"


def page_of_versions(request: HttpRequest, bot: Bot, size: int) -> "Page[Version]":
    page = Paginator(visible_versions(request.user, bot), size).get_page(request.GET.get("page"))
    page.object_list = versions = list(page.object_list)
    attach_tests(request.user, versions)
    return page


def source_download(version: Version) -> HttpResponseBase:
    """The upload as it came. It is never shown in place, where it could pass for a page."""
    # The name is kept because the language is told by it.
    name = "".join(filter(str.isprintable, PureWindowsPath(version.filename).name)) or "bot"
    if (file := kept_files.find(version.digest)) is None:
        content = read_source(version.digest)
        if len(content) <= _SMALL_BYTES:
            return attachment(content, name, _BYTES)
        file = kept_files.keep(version.digest, [content])
    return file_attachment(file, name, _BYTES)
