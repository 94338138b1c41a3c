"""The pages, for any list of works. The caller has checked who is asking.

Each takes a `context` with `frame`, the template around the page, and the addresses `sources_url`
and `report_url`.
"""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from aloka.pages.common.source_text import BusyError, turn_to_unpack
from aloka.pages.similarity.downloads import sources_zip
from aloka.pages.similarity.listing import listing
from aloka.pages.similarity.side_by_side import side_by_side
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.bots.version_files import files_of
from aloka_tournaments.comparisons import reports
from aloka_tournaments.comparisons.works import Work
from aloka_tournaments.models import Job, SimilarityReport
from aloka_tournaments.refusals import RefusedError

logger = logging.getLogger(__name__)

PAIRS_ON_A_PAGE = 25

Context = dict[str, Any]


def sources(request: HttpRequest, works: Sequence[Work], context: Context) -> HttpResponse:
    return render(request, "similarity/sources.html", context | {"works": works})


def download(request: HttpRequest, works: Sequence[Work], name: str) -> HttpResponseBase:
    try:
        return sources_zip(works, name)
    except SandboxFaultError as fault:
        return _unreadable(request, fault)


def source(request: HttpRequest, work: Work, context: Context) -> HttpResponse:
    only = request.GET.get("file")

    def read() -> Context:
        found = listing(files_of(work.version), only)
        if not found.files:
            raise Http404
        return {"listing": found}

    return _with_code(request, "source", context | {"work": work, "only": only}, read)


def pairs(
    request: HttpRequest, works: Sequence[Work], report: SimilarityReport, context: Context
) -> HttpResponse:
    is_done = report.state == Job.State.DONE
    if is_done and "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    page = Paginator(reports.pairs_of(report, works), PAIRS_ON_A_PAGE)
    context = context | {
        "report": report,
        "is_done": is_done,
        "hold_up": reports.hold_up(report),
        "page": page.get_page(request.GET.get("page")),
        "remarks": reports.remarks_of(report, works),
        "compared": sum(not work.origin for work in works),
        "earlier": sum(work.origin == "earlier" for work in works),
    }
    return render(request, "similarity/report.html", context)


def pair(
    request: HttpRequest,
    works: Sequence[Work],
    report: SimilarityReport,
    keys: tuple[int, int],
    context: Context,
) -> HttpResponse:
    ranked = reports.pairs_of(report, works)
    found = next((each for each in ranked if each.keys == keys), None)
    if found is None:
        raise Http404
    context = context | {
        "pair": found,
        "previous": ranked[found.rank - 2] if found.rank > 1 else None,
        "next": ranked[found.rank] if found.rank < len(ranked) else None,
    }

    def read() -> Context:
        try:
            return {"passages": side_by_side(found.first, found.second, bytes(report.common))}
        except RefusedError as refusal:  # Its message names a version that may be hidden.
            raise RefusedError(_("The files of one of the two cannot be opened.")) from refusal

    return _with_code(request, "pair", context, read)


def _with_code(
    request: HttpRequest, page: str, context: Context, read: Callable[[], Context]
) -> HttpResponse:
    status = 200
    try:
        with turn_to_unpack():
            context = context | read()
    except BusyError:
        trouble = _("The site is busy with other comparisons. Try again in a moment.")
        context, status = context | {"trouble": trouble}, 503
    except RefusedError as refusal:
        context = context | {"trouble": str(refusal)}
    except SandboxFaultError as fault:
        return _unreadable(request, fault)
    return render(request, f"similarity/{page}.html", context, status=status)


def _unreadable(request: HttpRequest, fault: SandboxFaultError) -> HttpResponse:
    logger.error("%s", fault)
    return render(request, "bots/source_unreadable.html", status=503)
