"""Making a club, changing its words and its join link, and the check that it is not archived."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.models import Club, Member
from aloka_tournaments.models.clubs import new_code
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_description, clean_name

NAME_LENGTH = 100
DESCRIPTION_LENGTH = 2000


@transaction.atomic
def create_club(user_id: int, name: str, *, is_private: bool = True, description: str = "") -> Club:
    """That user is its first member of staff. Its join link is off."""
    club = Club.objects.create(
        name=clean_name(name, NAME_LENGTH),
        description=clean_description(description, DESCRIPTION_LENGTH),
        is_private=is_private,
    )
    Member.objects.create(club=club, user_id=user_id, is_staff=True, joined_at=timezone.now())
    return club


def check_open(club: Club | None) -> None:
    """For every service that writes. None stands for no club, which is always open."""
    if club is not None and club.archived_at is not None:
        raise RefusedError(_("This club is archived, so nothing in it can change."))


def lock_club(club_id: int) -> Club:
    """Its members and teams change under this lock. Take it before any other."""
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    if club is None:
        raise RefusedError(_("This club has been erased."))
    return club


def lock_open_club(club_id: int) -> Club:
    club = lock_club(club_id)
    check_open(club)
    return club


def edit_club(club: Club, name: str, description: str) -> None:
    check_open(club)
    Club.objects.filter(pk=club.pk).update(
        name=clean_name(name, NAME_LENGTH),
        description=clean_description(description, DESCRIPTION_LENGTH),
    )
    club.refresh_from_db()


@transaction.atomic
def set_join_link(club: Club, is_on: bool) -> None:
    """Each time it is turned on, it is a new link."""
    lock_open_club(club.pk)
    club.join_code = new_code() if is_on else None
    club.save(update_fields=["join_code"])
