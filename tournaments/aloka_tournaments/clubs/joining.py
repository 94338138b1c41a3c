"""Joining a club by its link or by an invitation, and matching an account to a roster's row."""

import re
from contextlib import suppress
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.clubs import members, teams
from aloka_tournaments.clubs.life_cycle import lock_open_club
from aloka_tournaments.models import Club, Member
from aloka_tournaments.refusals import RefusedError

_CODE = re.compile(r"[\w-]{1,32}", re.ASCII)


@dataclass(frozen=True)
class Offer:
    club: Club
    place: Member | None
    """The roster's row that an invitation claims. The join link has none."""


def find_offer(code: str) -> Offer | None:
    """None alike for a code that is wrong, used or turned off, and for an archived club's."""
    if not _CODE.fullmatch(code):
        return None
    if club := Club.objects.filter(join_code=code, archived_at=None).first():
        return Offer(club, None)
    places = Member.objects.filter(invitation=code, user=None, club__archived_at=None)
    place = places.select_related("club").first()
    return Offer(place.club, place) if place else None


@transaction.atomic
def join(user_id: int, code: str) -> Member:
    if offer := find_offer(code):
        lock_open_club(offer.club.pk)
        offer = find_offer(code)  # Somebody else may have used it while we waited.
    if offer is None:
        raise RefusedError(_("This link is wrong, has been used, or has been turned off."))
    if offer.place is None:
        return members.add_member(offer.club, user_id)
    joined = offer.club.members.filter(user=user_id).first()
    check_may_claim(offer.place, joined)
    return _claim(offer.place, user_id, joined)


def check_may_claim(place: Member, joined: Member | None) -> None:
    """`joined` is the place that the person has already, if any."""
    # Staff try their students' links, and must not use them up.
    if joined and (members.is_on_roster(joined) or (joined.is_staff and not place.is_staff)):
        raise RefusedError(
            _("You already have your own place in this club. This invitation is for somebody else.")
        )
    # Or a student could hand in from several accounts, and then choose the best grade.
    if joined and joined.submissions.filter(assignment__deadline__lt=timezone.now()).exists():
        raise RefusedError(
            _("This account already has graded work. Ask the staff to match it to the roster.")
        )


@transaction.atomic
def match_to_roster(joined: Member, place: Member) -> Member:
    """Staff say that this account is that row's person. The two become one member."""
    lock_open_club(joined.club_id)
    joined, place = members.read_again(joined), members.read_again(place)
    if place.club_id != joined.club_id or place.user_id is not None:
        raise RefusedError(_("Somebody has already taken this place on the roster."))
    if joined.user_id is None or members.is_on_roster(joined):
        raise RefusedError(_("This account already has a place on the roster."))
    return _claim(place, joined.user_id, joined)


def _claim(place: Member, user_id: int, joined: Member | None) -> Member:
    place.user_id, place.invitation, place.joined_at = user_id, None, timezone.now()
    if joined:
        # The team with which the person already shares bots comes before the roster's.
        place.team_id = joined.team_id or place.team_id
        place.is_staff |= joined.is_staff
        place.joined_at = joined.joined_at
        _move_records(joined, place)
        joined.delete()
    place.save()
    teams.finish_change(place.club)
    return place


def _move_records(source: Member, target: Member) -> None:
    """Such as submissions and extensions. Where only one may exist, the target keeps its own."""
    for relation in Member._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            rows = relation.field.model._base_manager
            for pk in list(
                rows.filter(**{relation.field.name: source}).values_list("pk", flat=True)
            ):
                with suppress(IntegrityError), transaction.atomic():
                    rows.filter(pk=pk).update(**{relation.field.name: target})
