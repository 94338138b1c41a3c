"""Clubs and their members."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError

from aloka import access
from aloka.api.auth import OrganiserAuth, TokenAuth, caller, token_holder
from aloka.api.paging import Page, Paging, page_of
from aloka.pages.clubs.people import user_to_add
from aloka.pages.common.site_address import site_address
from aloka_tournaments.clubs import life_cycle, members
from aloka_tournaments.models import Club, Member

router = Router(tags=["Clubs"])


class ClubIn(Schema):
    model_config = {"extra": "forbid"}

    name: str
    private: bool = Field(True, description="It cannot be changed later.")
    description: str = ""


class ClubOut(Schema):
    id: int
    name: str
    description: str
    private: bool
    archived: bool
    url: str


class MemberIn(Schema):
    model_config = {"extra": "forbid"}

    user: str = Field(description="The name of an account.")
    team: str | None = Field(None, description="A team's name, new or not. Blank for no team.")
    staff: bool | None = None


class MemberOut(Schema):
    id: int
    name: str
    email: str
    student_id: str
    team: str | None
    staff: bool
    user: str | None = Field(description="Null until the person has joined.")
    invitation: str | None = Field(description="The link that claims this place, until it is used.")


@router.get("clubs", response=Page[ClubOut])
def list_clubs(request: HttpRequest, paging: Query[Paging]) -> object:
    """The public ones, and those of which you are a member."""
    clubs = access.clubs(caller(request)).order_by("-pk")
    return page_of(clubs, paging, lambda club: _describe(request, club))


@router.post("clubs", response={201: ClubOut}, auth=OrganiserAuth())
def create_club(request: HttpRequest, body: ClubIn) -> object:
    """For organisers. You become its staff."""
    club = life_cycle.create_club(
        token_holder(request).pk, body.name, is_private=body.private, description=body.description
    )
    return Status(201, _describe(request, club))


@router.get("clubs/{int:id}", response=ClubOut)
def get_club(request: HttpRequest, id: int) -> object:
    return _describe(request, find_club(request, id))


@router.get("clubs/{int:id}/members", response=Page[MemberOut])
def list_members(request: HttpRequest, id: int, paging: Query[Paging]) -> object:
    """For its staff."""
    people = find_club(request, id, staff_only=True).members.select_related("user", "team")
    return page_of(people.order_by("pk"), paging, lambda member: _describe_member(request, member))


@router.post("clubs/{int:id}/members", response={201: MemberOut}, auth=TokenAuth())
def add_member(request: HttpRequest, id: int, body: MemberIn) -> object:
    """For its staff. For somebody who is a member already, it changes what you give."""
    club = find_club(request, id, staff_only=True)
    member = members.add_member(
        club, user_to_add(body.user).pk, team=body.team, is_staff=body.staff
    )
    return Status(201, _describe_member(request, member))


def find_club(request: HttpRequest, pk: int, *, staff_only: bool = False) -> Club:
    club = access.clubs(caller(request)).filter(pk=pk).first()
    if club is None:
        raise HttpError(404, _("There is no club %(id)d.") % {"id": pk})
    if staff_only and not access.manages(caller(request), pk):
        # What may not be seen answers 404, and what may not be done answers 403.
        status = 404 if request.method == "GET" else 403
        raise HttpError(status, _("This is only for the club’s staff."))
    return club


def _describe(request: HttpRequest, club: Club) -> dict[str, object]:
    return {
        "id": club.pk,
        "name": club.name,
        "description": club.description,
        "private": club.is_private,
        "archived": club.archived_at is not None,
        "url": request.build_absolute_uri(club.get_absolute_url()),
    }


def _describe_member(request: HttpRequest, member: Member) -> dict[str, object]:
    code = member.invitation
    return {
        "id": member.pk,
        "name": member.name,
        "email": member.email,
        "student_id": member.student_id,
        "team": member.team.name if member.team else None,
        "staff": member.is_staff,
        "user": member.user.get_username() if member.user else None,
        "invitation": site_address(request) + reverse("club-join", args=[code]) if code else None,
    }
