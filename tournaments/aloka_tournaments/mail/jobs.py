"""The job of a mail: its turn, its order and its outcome."""

from datetime import timedelta
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.message import sanitize_address
from django.db.models import QuerySet
from django.utils import timezone

from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.leases import Claim, ClaimLostError
from aloka_tournaments.mail.outbox import Letter
from aloka_tournaments.models import Mail
from aloka_tournaments.notifications.letters import letter_for
from aloka_tournaments.orders.mailing import MailOrder, MailOutcome
from aloka_tournaments.stored_text import storable

# Rating updates share the queue. They must not wait while a whole class's mail times out.
_AT_ONCE = 2
_PAUSE = timedelta(minutes=15)


def dispatch() -> None:
    due = Mail.objects.filter(state=Mail.State.WAITING, send_at__lte=timezone.now())
    if mails := list(due.order_by("send_at", "pk")[:_AT_ONCE]):
        for mail in mails[Mail.objects.filter(state__in=Mail.BEGUN).count() :]:
            queues.enqueue(mail)


def draw_up(claim: Claim[Mail]) -> MailOrder | None:
    """None if the mail must not go, or if its address cannot be written in a header."""
    if not settings.ALOKA_SENDS_MAIL:
        raise OSError("This worker cannot send mail, because it has no ALOKA_EMAIL_URL.")
    if (letter := _letter_of(claim.job)) is None:
        claim.settle(Mail.State.CANCELLED)
        dispatch()
        return None
    try:
        to = sanitize_address(letter.to, "utf-8")
    except ValueError as error:
        store(claim, MailOutcome(refusal=str(error)))
        return None
    # A mail program would decode what follows "=?" in a name.
    subject = " ".join(letter.subject.split()).replace("=?", "= ?")
    message = EmailMessage(subject, letter.body, to=[to], headers=dict(letter.headers or {}))
    if claim.job.notification_id and not claim.row().update(may_have_gone=True):
        raise ClaimLostError
    return MailOrder(
        host=settings.EMAIL_HOST,
        port=settings.EMAIL_PORT,
        use_ssl=settings.EMAIL_USE_SSL,
        use_starttls=settings.EMAIL_USE_TLS,
        timeout=settings.EMAIL_TIMEOUT,
        user=settings.EMAIL_HOST_USER,
        password=settings.EMAIL_HOST_PASSWORD,
        sender=parseaddr(sanitize_address(message.from_email, "utf-8"))[1],
        to=to,
        message=message.message().as_bytes(linesep="\r\n"),
    )


def store(claim: Claim[Mail], outcome: MailOutcome) -> None:
    if outcome.fault:
        claim.row().update(may_have_gone=False)
        raise OSError(outcome.fault)
    if outcome.try_later:
        claim.settle(Mail.State.WAITING, send_at=timezone.now() + _PAUSE, may_have_gone=False)
    else:
        claim.settle(Mail.State.DONE, body="", refusal=storable(outcome.refusal[:300]))
    dispatch()


def in_hand() -> QuerySet[Mail]:
    return Mail.objects.filter(state__in=Mail.UNFINISHED)


def _letter_of(mail: Mail) -> Letter | None:
    if mail.notification is None:
        return Letter(mail.to, mail.subject, mail.body)
    if mail.may_have_gone:
        return None
    return letter_for(mail.notification.pk, mail.notification.user_id)
