"""Serves Ace, the code editor, from the package django-ace.

As static files, its 670 files would be listed at every start of the site, and its 475 KB script
would be sent uncompressed. Here each is compressed, and kept by browsers until the package changes.
"""

import mimetypes
from functools import cache
from importlib import metadata, resources
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_YEAR_SECONDS = 365 * 24 * 3600


def folder_url() -> str:
    return reverse("ace", args=[_release(), "ace.js"]).removesuffix("/ace.js")


@require_safe
@cache_control(max_age=_YEAR_SECONDS, immutable=True)
def serve(request: HttpRequest, release: str, name: str) -> HttpResponse:
    """Any `release` is answered, since a page may stay open while the site is upgraded."""
    if name not in _files():
        raise Http404
    return HttpResponse(_files()[name].read_bytes(), content_type=mimetypes.guess_type(name)[0])


@cache
def _release() -> str:
    return metadata.version("django-ace")


@cache
def _files() -> dict[str, Path]:
    folder = Path(str(resources.files("django_ace"))) / "static/django_ace/ace"
    return {str(path.relative_to(folder)): path for path in folder.rglob("*.*")}
