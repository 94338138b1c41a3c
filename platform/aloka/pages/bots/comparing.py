"""The page that shows the difference between two versions of a bot."""

import logging

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.bots import differences
from aloka.pages.common.numbers import small_number
from aloka.pages.common.source_text import BusyError, turn_to_unpack
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.bots.version_files import files_of
from aloka_tournaments.models import Version
from aloka_tournaments.refusals import RefusedError

logger = logging.getLogger(__name__)

_MOST_CHOICES = 200


@require_safe
def compare(request: HttpRequest, bot_id: int) -> HttpResponse:
    """`?from=1&to=3`. By default the newest version, against what it would replace or replaced."""
    bot = get_object_or_404(access.bots(request.user), pk=bot_id)
    if not access.may_read_source(request.user, bot):
        raise PermissionDenied
    versions = access.readable_versions(request.user, bot)
    newest = list(versions[:_MOST_CHOICES])
    new = _asked(request, "to", versions) or next(iter(newest), None)
    old = _asked(request, "from", versions) or (new and _natural_base(new, versions))
    choices = sorted({*newest, *filter(None, (old, new))}, key=lambda version: -version.number)
    context: dict[str, object] = {"bot": bot, "old": old, "new": new, "choices": choices}
    if not (old and new):
        return render(request, "bots/compare.html", context)

    try:
        with turn_to_unpack():
            context["difference"] = differences.compare(files_of(old), files_of(new))
    except BusyError:
        context["trouble"] = _("The site is busy with other comparisons. Try again in a moment.")
        return render(request, "bots/compare.html", context, status=503)
    except RefusedError as refusal:
        context["trouble"] = str(refusal)
    except SandboxFaultError as fault:
        logger.error("%s", fault)
        return render(request, "bots/source_unreadable.html", status=503)
    return render(request, "bots/compare.html", context)


def _asked(request: HttpRequest, name: str, versions: QuerySet[Version]) -> Version | None:
    if not (number := request.GET.get(name)):
        return None
    return get_object_or_404(versions, number=small_number(number))


def _natural_base(version: Version, versions: QuerySet[Version]) -> Version | None:
    older = versions.filter(number__lt=version.number)
    active = older.filter(active_for__isnull=False).first()
    others = versions.exclude(pk=version.pk)
    return (
        active
        or older.filter(status=Version.Status.READY).first()
        or older.first()
        or others.last()
    )
