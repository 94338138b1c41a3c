"""Mail that waits to be sent."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.models import Club, Mail
from aloka_tournaments.stored_text import storable

_GIVE_UP_AFTER = timedelta(days=3)
_KEEP_FOR = timedelta(days=90)


class Letter(NamedTuple):
    to: str
    subject: str
    body: str
    headers: Mapping[str, str] | None = None


def queue_mail(key: str, to: str, subject: str, body: str, *, club: Club | None = None) -> bool:
    """False if a mail with this key is waiting, or was sent or refused in the last 90 days."""
    now = timezone.now()
    fields = {
        "queue": kind_of(Mail).queue_for(),
        "club": club,
        "to": to,
        "subject": storable(subject),
        "body": storable(body),
        "queued_at": now,
        "send_at": now,
    }
    _mail, is_new = Mail.objects.get_or_create(key=key, defaults=fields)
    given_up = Mail.objects.filter(key=key, state=Mail.State.CANCELLED)
    return is_new or bool(given_up.update(state=Mail.State.WAITING, attempts=0, **fields))


def queue_notifications(ids: Iterable[int]) -> None:
    now = timezone.now()
    fields = {"queue": kind_of(Mail).queue_for(), "queued_at": now, "send_at": now}
    mails = [Mail(key=f"notification:{pk}", notification_id=pk, **fields) for pk in ids]
    Mail.objects.bulk_create(mails, ignore_conflicts=True)


def cancel(mails: QuerySet[Mail]) -> None:
    unsent = mails.filter(state__in=Mail.UNFINISHED)
    unsent.update(state=Mail.State.CANCELLED, token="", due_at=None, body="")


def forget_refusals(mails: QuerySet[Mail]) -> None:
    """So that they can be queued again."""
    mails.exclude(refusal="").update(state=Mail.State.CANCELLED, refusal="")


def drop_old_mail() -> None:
    now = timezone.now()
    cancel(Mail.objects.filter(queued_at__lt=now - _GIVE_UP_AFTER))
    Mail.objects.filter(queued_at__lt=now - _KEEP_FOR).delete()
