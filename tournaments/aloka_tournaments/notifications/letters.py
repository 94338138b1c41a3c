"""A notification as an e-mail. It is written as it is sent, so it obeys a change of mind."""

from datetime import UTC

from django.conf import settings
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from aloka_tournaments.mail.outbox import Letter
from aloka_tournaments.models import MailPreference
from aloka_tournaments.notifications import inbox, wording


def letter_for(notification_id: int, user_id: int) -> Letter | None:
    """None if the person no longer wants it, or may no longer read it."""
    readable = inbox.notifications_of(user_id).filter(pk=notification_id, user__is_active=True)
    notification = wording.with_subjects(readable.exclude(user__email="")).first()
    if notification is None:
        return None
    preference, _is_new = MailPreference.objects.get_or_create(user_id=user_id)
    if notification.kind not in preference.kinds:
        return None
    stop = f"{settings.ALOKA_URL}/notifications/stop/{preference.stop_code}/"
    with translation.override(preference.language or settings.LANGUAGE_CODE):
        news = wording.news_of(notification)
        lines = [f"{news.title}.", news.detail]
        if news.deadline:
            moment = date_format(news.deadline.astimezone(UTC), "j F Y, H:i")
            lines.append(_("Deadline: %(moment)s UTC") % {"moment": moment})
        footer = _("To stop these e-mails: %(link)s") % {"link": stop}
    text = "\n".join(filter(None, lines))
    return Letter(
        notification.user.email,
        f"[Aloka] {news.title}",
        f"{text}\n\n{settings.ALOKA_URL}{news.path}\n\n-- \n{footer}\n",
        {
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
