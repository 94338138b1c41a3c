"""The link with which a student of the roster takes their place, once."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.clubs.life_cycle import lock_open_club
from aloka_tournaments.mail import outbox
from aloka_tournaments.models import Club, Mail, Member
from aloka_tournaments.models.clubs import new_code
from aloka_tournaments.refusals import RefusedError, TooOftenError


@dataclass(frozen=True)
class Invitation:
    member: Member
    mail: Mail | None

    @property
    def path(self) -> str:
        return f"/clubs/join/{self.member.invitation}/"

    @property
    def status(self) -> str:
        """unsent, waiting, delayed, sent, refused or given_up."""
        if self.mail is None:
            return "sent" if self.member.mailed_at else "unsent"
        if self.mail.state == Mail.State.DONE:
            return "refused" if self.mail.refusal else "sent"
        if self.mail.state == Mail.State.CANCELLED:
            return "given_up"
        has_failed = self.mail.attempts > 1 or self.mail.send_at > self.mail.queued_at
        return "delayed" if has_failed else "waiting"

    @property
    def can_be_mailed(self) -> bool:
        return bool(self.member.email and self.member.invitation) and self.status in (
            "unsent",
            "given_up",
        )


def awaited(club: Club) -> QuerySet[Member]:
    """Those who have not joined."""
    return club.members.filter(user=None).exclude(name="", email="", student_id="")


def invitations_of(club: Club) -> list[Invitation]:
    mails = {mail.key: mail for mail in club.mails.defer("body", "subject")}
    places = awaited(club).select_related("team").order_by("pk")
    return [Invitation(member, mails.get(_key(member))) for member in places]


@transaction.atomic
def mail_invitations(club: Club, member_id: int | None = None, *, refused: bool = False) -> int:
    """Queue those that have not been sent, or only one member's. Says how many.

    With `refused`, only those that the mail server refused: it may have been wrongly set up.
    """
    if not settings.ALOKA_SENDS_MAIL:
        raise RefusedError(_("This site sends no e-mail. Print the invitations instead."))
    lock_open_club(club.pk)
    due = [
        each
        for each in invitations_of(club)
        if (each.status == "refused" if refused else each.can_be_mailed)
        and member_id in (None, each.member.pk)
    ]
    _check_allowance(club, len(due))
    outbox.forget_refusals(Mail.objects.filter(key__in=[_key(each.member) for each in due]))
    subject = "[Aloka] " + _("Your invitation to %(club)s") % {"club": club.name}
    for each in due:
        outbox.queue_mail(
            _key(each.member), each.member.email, subject, _body(club, each), club=club
        )
    club.members.filter(pk__in=[each.member.pk for each in due]).update(mailed_at=timezone.now())
    return len(due)


@transaction.atomic
def renew(club: Club, member_id: int) -> None:
    """The old link stops working."""
    lock_open_club(club.pk)
    if (member := awaited(club).filter(pk=member_id).first()) is None:
        raise RefusedError(_("This person has already joined."))
    _replace_code(member)
    member.save(update_fields=["invitation", "mailed_at"])


def forget_address(member: Member) -> None:
    """Call it before the address changes, and then save. Whoever got the link must not keep it."""
    if member.invitation and member.mailed_at:
        if Mail.objects.filter(key=_key(member)).exclude(refusal="").exists():
            member.mailed_at = None  # Nobody got it, and it may be on a printed slip.
        else:
            _replace_code(member)


def _replace_code(member: Member) -> None:
    outbox.cancel(Mail.objects.filter(key=_key(member)))
    member.invitation, member.mailed_at = new_code(), None


def _key(member: Member) -> str:
    """A digest, since the key outlives the mail's body."""
    digest = hashlib.sha256(f"{member.invitation} {member.email.casefold()}".encode()).hexdigest()
    return f"invitation:{member.pk}:{digest[:32]}"


def _check_allowance(club: Club, wanted: int) -> None:
    limit = settings.ALOKA_MAX_CLUB_MAILS_PER_DAY
    used = club.mails.filter(queued_at__gt=timezone.now() - timedelta(days=1)).count()
    if wanted and used + wanted > limit:
        message = _(
            "A club may send %(limit)d e-mails in 24 hours, and this would make %(count)d. "
            "Wait, or print the invitations."
        )
        raise TooOftenError(message % {"limit": limit, "count": used + wanted})


def _body(club: Club, invitation: Invitation) -> str:
    name = invitation.member.name
    paragraphs = [
        _("Hello %(name)s,") % {"name": name} if name else _("Hello,"),
        _("You are invited to “%(club)s” on Aloka. Open this link, then log in or sign up:")
        % {"club": club.name},
        settings.ALOKA_URL + invitation.path,
        _("The link is yours alone, and works once. Do not pass it on."),
    ]
    return "\n\n".join(paragraphs) + "\n"
