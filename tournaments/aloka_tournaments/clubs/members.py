"""Adding and editing the members of a club."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_engines.spelling import fold_accents
from aloka_tournaments.clubs import teams
from aloka_tournaments.clubs.life_cycle import lock_open_club
from aloka_tournaments.clubs.rosters.invitations import forget_address
from aloka_tournaments.models import Club, Member
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_name

MOST_MEMBERS = 2000
"""With the staff, and with those who have not joined yet."""
DETAIL_LENGTHS = {"name": 150, "email": 254, "student_id": 60}


def check_room(club: Club, newcomers: int = 1) -> None:
    if club.members.count() + newcomers > MOST_MEMBERS:
        raise RefusedError(
            _("A club may have at most %(limit)d members.") % {"limit": MOST_MEMBERS}
        )


@transaction.atomic
def add_member(
    club: Club, user_id: int, *, team: str | None = None, is_staff: bool | None = None
) -> Member:
    """For somebody who is a member already, it changes what is given and leaves the rest."""
    lock_open_club(club.pk)
    member = club.members.filter(user=user_id).first()
    if member is None:
        check_room(club)
        member = club.members.create(user_id=user_id, joined_at=timezone.now())
    return edit_member(member, team=team, is_staff=is_staff)


@transaction.atomic
def edit_member(
    member: Member, *, team: str | None = None, is_staff: bool | None = None, **details: str
) -> Member:
    """Change what is given, and leave the rest. `details` are those of `DETAIL_LENGTHS`."""
    lock_open_club(member.club_id)
    member = read_again(member)
    if is_staff is False:
        check_not_last_of_staff(member)
    if is_staff is not None:
        member.is_staff = is_staff
    for field, text in details.items():
        cleaned = clean_name(text, DETAIL_LENGTHS[field], field) if text.strip() else ""
        if field == "email" and cleaned != member.email:
            forget_address(member)
        setattr(member, field, cleaned)
    try:
        with transaction.atomic():
            member.save()
    except IntegrityError:
        raise RefusedError(_("Another member has this student id."), "student_id") from None
    if team is not None:
        teams.set_team(member, team)
    return member


def read_again(member: Member) -> Member:
    """As it is now that the club is locked."""
    found = Member.objects.filter(pk=member.pk).first()
    if found is None:
        raise RefusedError(_("This person is no longer a member."))
    return found


def is_last_of_staff(member: Member) -> bool:
    staff = Member.objects.filter(club=member.club_id, is_staff=True).exclude(user=None)
    return list(staff.values_list("pk", flat=True)[:2]) == [member.pk]


def check_not_last_of_staff(member: Member) -> None:
    if is_last_of_staff(member):
        raise RefusedError(_("A club needs staff. Make somebody else staff first."), "is_staff")


def in_order(people: Iterable[Member]) -> list[Member]:
    """Staff first, then by name. Sorted here, since SQLite puts É after Z."""
    return sorted(people, key=lambda each: (not each.is_staff, fold_accents(str(each)), each.pk))


def is_on_roster(member: Member) -> bool:
    return bool(member.name or member.email or member.student_id)
