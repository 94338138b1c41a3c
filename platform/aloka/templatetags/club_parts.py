"""What pages outside clubs say about them."""

from django import template
from django.core.cache import caches

from aloka import access
from aloka.accounts.models import User
from aloka_tournaments.clubs import handing_over, members
from aloka_tournaments.clubs.handing_over import Legacy
from aloka_tournaments.models import Club, Member

register = template.Library()

# Every page asks which kinds of club exist. That changes only with the first or last of a kind.
_KINDS_SECONDS = 10


@register.simple_tag(takes_context=True)
def sees_a_club(context: template.Context) -> bool:
    """It asks the database only for a user, on a site whose clubs are all private."""
    request = context.get("request")
    if request is None:  # An error page, which must work without the database.
        return False
    if isinstance(context.get("me"), Member):  # The page's club may be newer than the cache.
        return True
    kinds = caches["pages"].get_or_set("kinds-of-club", _kinds_of_club, _KINDS_SECONDS) or []
    user = context.get("user")
    if "public" in kinds:
        return True
    return bool(kinds) and isinstance(user, User) and access.clubs(user).exists()


@register.inclusion_tag("clubs/closing_account.html")
def clubs_of_closing_account(user: User) -> dict[str, list[tuple[Legacy, bool]]]:
    places = user.memberships.select_related("club").order_by("club")
    return {"places": [(handing_over.legacy_of(me), members.is_last_of_staff(me)) for me in places]}


def _kinds_of_club() -> list[str]:
    found = Club.objects.values_list("is_private", flat=True).distinct()
    return ["private" if is_private else "public" for is_private in found]
