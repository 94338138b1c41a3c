"""What every page of a club starts with."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from aloka import access
from aloka_tournaments.models import Club


def find_club(request: HttpRequest, pk: int, staff_only: bool = False) -> Club:
    clubs = access.managed_clubs if staff_only else access.clubs
    return get_object_or_404(clubs(request.user), pk=pk)


def club_context(request: HttpRequest, club: Club, tab: str) -> dict[str, Any]:
    """`tab` is overview, assignments, ratings, members, roster or settings.

    `me` is the reader's place in the club. A visitor has none, and an admin needs none.
    """
    me = access.membership(request.user, club.pk)
    is_staff = access.manages(request.user, club.pk)
    return {
        "club": club,
        "tab": tab,
        "me": me,
        "is_staff": is_staff,
        "is_inside": is_staff or me is not None,
        "may_edit": is_staff and club.archived_at is None,
    }
