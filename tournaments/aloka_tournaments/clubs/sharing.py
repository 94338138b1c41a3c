"""Which bots are a person's: those that he made, and those that his team made for their club."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from aloka_tournaments.models import Bot, Member


def bots_of(user_id: int) -> QuerySet[Bot]:
    places = Member.objects.filter(user=user_id)
    own = Q(owner=user_id) & (Q(club=None) | Q(club__in=places.values("club")))
    teammates = Member.objects.filter(team__in=places.values("team"))
    # The first two conditions let the database start from an index.
    shared = Q(owner__in=teammates.values("user"), club__in=places.values("club")) & Q(
        Exists(teammates.filter(club=OuterRef("club"), user=OuterRef("owner")))
    )
    return Bot.objects.filter(own | shared, is_deleted=False)


def team_of(user_id: int, club_id: int | None) -> list[int]:
    """The users who share this person's bots in that club, with the person."""
    if club_id is None:
        return [user_id]
    mates = Member.objects.filter(club=club_id, team__members__user=user_id).exclude(user=None)
    return sorted({user_id, *mates.values_list("user", flat=True)})
