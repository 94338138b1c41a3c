"""Giving people their notifications, and which of them a person may still read."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.mail import outbox
from aloka_tournaments.models import MailPreference, Member, Notification
from aloka_tournaments.models.notifications import unasked_kinds

KEEP_FOR = timedelta(days=90)
_AT_ONCE = 100


def deliver(drafts: Sequence[Notification]) -> None:
    """Safe to call again, and from two places at once. Each few have a transaction of their own."""
    for start in range(0, len(drafts), _AT_ONCE):
        if new := _new_among(_for_members(drafts[start : start + _AT_ONCE])):
            with transaction.atomic():
                Notification.objects.bulk_create(new, ignore_conflicts=True)
                if settings.ALOKA_SENDS_MAIL:
                    outbox.queue_notifications(_asked_for(new))


def notifications_of(user_id: int) -> QuerySet[Notification]:
    """Whoever leaves a club or a team loses the news of it."""
    clubs = Member.objects.filter(user=user_id).values("club")
    # Those in charge also hear of a version that stops building.
    is_in_charge = Q(kind=Notification.Kind.STOPPED, version__bot__is_deleted=False)
    return Notification.objects.filter(
        Q(club=None) | Q(club__in=clubs),
        Q(assignment=None) | Q(assignment__is_published=True),
        Q(version=None) | Q(version__bot__in=bots_of(user_id)) | is_in_charge,
        user=user_id,
    )


def drop_old_notifications() -> None:
    old = Notification.objects.filter(created_at__lt=timezone.now() - KEEP_FOR)
    while some := list(old.values_list("pk", flat=True)[:_AT_ONCE]):
        Notification.objects.filter(pk__in=some).delete()


def _for_members(drafts: Sequence[Notification]) -> list[Notification]:
    """A public bot may be a guest in a private club, of which its author must hear nothing."""
    places = Member.objects.filter(
        user__in={each.user_id for each in drafts}, club__in={each.club_id for each in drafts}
    )
    members = set(places.values_list("user", "club"))
    return [each for each in drafts if not each.club_id or (each.user_id, each.club_id) in members]


def _new_among(drafts: Sequence[Notification]) -> list[Notification]:
    known = _ids_of(drafts)
    return [each for each in drafts if _identity(each) not in known]


def _asked_for(stored: Sequence[Notification]) -> list[int]:
    people = get_user_model().objects.filter(pk__in={each.user_id for each in stored})
    with_address = set(people.exclude(email="").values_list("pk", flat=True))
    kinds = dict(MailPreference.objects.filter(user__in=with_address).values_list("user", "kinds"))
    wanted = [
        each
        for each in stored
        if each.user_id in with_address and each.kind in kinds.get(each.user_id, unasked_kinds())
    ]
    ids = _ids_of(wanted)
    return [ids[_identity(each)] for each in wanted]


def _identity(notification: Notification) -> tuple[int, str, str]:
    return notification.user_id, notification.kind, notification.key


def _ids_of(drafts: Sequence[Notification]) -> dict[tuple[int, str, str], int]:
    """With a few others, perhaps."""
    rows = Notification.objects.filter(
        user__in={each.user_id for each in drafts}, key__in={each.key for each in drafts}
    )
    return {_identity(row): row.pk for row in rows.only("user", "kind", "key")}
