"""Who may sign up. The invitation or club's link that a visitor followed waits in the session."""

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from aloka.accounts.models import Invitation, InvitationQuerySet
from aloka_tournaments.models import Club, Member

_SESSION_KEY = "invitation"
_CLUB_CODE = "club_code"
_CLUB_PATH = "club_path"


def accept_invitation(request: HttpRequest, code: str) -> bool:
    is_usable = Invitation.objects.usable().filter(code=code).exists()
    if is_usable:
        request.session[_SESSION_KEY] = code
    return is_usable


def remember_club_link(request: HttpRequest, code: str) -> None:
    """Let a visitor sign up with a club's join code or a roster's invitation, while it is valid.

    Signing up or logging in then leads back to the page of this request.
    """
    request.session[_CLUB_CODE] = code
    request.session[_CLUB_PATH] = request.path


def back_to_club_link(request: HttpRequest) -> str | None:
    """The page that `remember_club_link` noted, once."""
    is_valid = _linked_club(request).exists() or _linked_place(request).exists()
    request.session.pop(_CLUB_CODE, None)
    path = request.session.pop(_CLUB_PATH, None)
    return path if is_valid else None


def may_sign_up(request: HttpRequest, policy: str = "") -> bool:
    """A provider may have a `policy` of its own, in the place of `ALOKA_SIGNUP`."""
    policy = policy or settings.ALOKA_SIGNUP
    if policy != "invitation":
        return policy == "open"
    unspent = _linked_place(request).exclude(invitation__in=Invitation.objects.values("code"))
    return _linked_club(request).exists() or unspent.exists() or _accepted(request).exists()


def use_invitation(request: HttpRequest, policy: str) -> bool:
    """False if somebody else took the invitation's last place first."""
    if policy == "open" or _linked_club(request).exists():
        return True
    if _linked_place(request).exists() and _spend(request.session[_CLUB_CODE]):
        return True
    return _accepted(request).update(places_left=F("places_left") - 1) > 0


def _spend(code: str) -> bool:
    """A roster's code must still claim its place, so a full invitation marks it as spent here."""
    full = {"places_left": 0, "expires_at": timezone.now()}
    return Invitation.objects.get_or_create(code=code, defaults=full)[1]


def _accepted(request: HttpRequest) -> InvitationQuerySet:
    return Invitation.objects.usable().filter(code=request.session.get(_SESSION_KEY, ""))


def _linked_club(request: HttpRequest) -> QuerySet[Club]:
    code = request.session.get(_CLUB_CODE)
    return Club.objects.filter(join_code=code, archived_at=None) if code else Club.objects.none()


def _linked_place(request: HttpRequest) -> QuerySet[Member]:
    code = request.session.get(_CLUB_CODE)
    places = Member.objects.filter(user=None, club__archived_at=None)
    return places.filter(invitation=code) if code else places.none()
