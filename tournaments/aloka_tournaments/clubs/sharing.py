"""Which bots are a person's: those that he made, and those that his team made for their club."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from aloka_tournaments.clubs.life_cycle import check_open
from aloka_tournaments.models import Bot, Member
from aloka_tournaments.refusals import RefusedError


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


def team_bots(bot: Bot) -> QuerySet[Bot]:
    """Those that count as one person's with this one: its owner's, and its team's."""
    shared = Q(owner=bot.owner_id)
    if bot.club_id and bot.owner_id:
        shared |= Q(club=bot.club_id, owner__in=team_of(bot.owner_id, bot.club_id))
    return Bot.objects.filter(shared, is_deleted=False)


def team_names(club_id: int | None) -> dict[int, str]:
    """By the id of each of the club's bots that a team shares."""
    in_teams = Bot.objects.filter(
        club=club_id, owner__memberships__club=club_id, owner__memberships__team__isnull=False
    )
    return dict(in_teams.values_list("pk", "owner__memberships__team__name"))


def club_of_challenge(own: Bot, opponent: Bot) -> int | None:
    """The private club that alone will see their games, if any. Refuses what no club may hold."""
    private = {bot.club for bot in (own, opponent) if bot.private_club_id}
    if len(private) > 1:
        raise RefusedError(_("Bots of two private clubs cannot play each other."), "opponent")
    for club in {own.club, *private}:
        check_open(club)
    return own.private_club_id or opponent.private_club_id
