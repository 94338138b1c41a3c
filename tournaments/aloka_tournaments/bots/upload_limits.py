"""How many uploads one person may make in an hour, and how many may be refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.hourly_limits import check_hourly
from aloka_tournaments.models import Bot, RefusedUpload, Version
from aloka_tournaments.refusals import RefusedError


@contextmanager
def counting(owner_id: int | None, *, exempt: bool) -> Iterator[None]:
    """Refuses an owner who is past a limit, and counts a refusal that the block raises."""
    if not exempt:
        _check(owner_id)
    try:
        yield
    except RefusedError:
        if owner_id and not exempt:
            RefusedUpload.objects.create(owner_id=owner_id)
        raise


def _check(owner_id: int | None) -> None:
    # A version does not say who sent it, so one of a team's bot counts for the whole team.
    shared = Q(bot__in=bots_of(owner_id)) if owner_id else Q()
    check_hourly(
        Version.objects.filter(Q(bot__in=Bot.objects.filter(owner=owner_id)) | shared),
        settings.ALOKA_MAX_UPLOADS_PER_HOUR,
        _("You have reached the limit of %(limit)d uploads an hour."),
    )
    check_hourly(
        RefusedUpload.objects.filter(owner=owner_id),
        settings.ALOKA_MAX_REFUSED_UPLOADS_PER_HOUR,
        _("%(limit)d of your uploads were refused in an hour, which is the limit."),
        column="at",
    )
