"""What every page of a club starts with."""

from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from aloka import access
from aloka.pages.common.organiser_only import View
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


def login_if_unseen(view: View) -> View:
    """For pages that visitors may see. The answer is the same for a club that does not exist."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return guarded
