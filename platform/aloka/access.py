"""Who may see and do what. Every page, route, export and cache asks here.

A function with a plural name gives the rows that a person may see. What is not among them answers
404, and is in no list or count. `None` stands for a visitor, and so for what a crowd may share.
"""

from typing import TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from aloka.accounts.models import User
from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.models import Bot, Club, Game, Match, Member, Tournament, Version

Visitor = AbstractBaseUser | AnonymousUser | None
Played = TypeVar("Played", Match, Game)


class UserRequest(HttpRequest):
    """The type of the request behind `login_required`."""

    user: User


def organises(user: Visitor) -> bool:
    """The site's role. It gives no right inside a club."""
    return isinstance(user, User) and user.is_organiser


def is_admin(user: Visitor) -> bool:
    return isinstance(user, User) and user.is_superuser


def clubs(user: Visitor) -> QuerySet[Club]:
    if is_admin(user):
        return Club.objects.all()
    return Club.objects.filter(Q(is_private=False) | Q(pk__in=_places(user).values("club")))


def managed_clubs(user: Visitor) -> QuerySet[Club]:
    if is_admin(user):
        return Club.objects.all()
    return Club.objects.filter(pk__in=_places(user).filter(is_staff=True).values("club"))


def membership(user: Visitor, club_id: int) -> Member | None:
    return _places(user).filter(club=club_id).select_related("team").first()


def manages(user: Visitor, club_id: int | None) -> bool:
    """The things of a club. With None, those that are in no club."""
    return organises(user) if club_id is None else managed_clubs(user).filter(pk=club_id).exists()


def tournaments(user: Visitor) -> QuerySet[Tournament]:
    return Tournament.objects.filter(_in_seen_club(user, "club"))


def manages_tournament(user: Visitor, tournament: Tournament) -> bool:
    return manages(user, tournament.club_id)


def matches(user: Visitor) -> QuerySet[Match]:
    return _played(user, Match.objects.all())


def games(user: Visitor) -> QuerySet[Game]:
    return _played(user, Game.objects.all())


def may_stop(user: Visitor, challenge: Match) -> bool:
    is_challenger = isinstance(user, User) and challenge.challenger_id == user.pk
    return is_challenger or manages(user, challenge.private_club_id)


def bots(user: Visitor) -> QuerySet[Bot]:
    """Deleted ones too, since their games lead to them."""
    return Bot.objects.filter(_in_seen_club(user, "club"))


def listed_bots(user: Visitor) -> QuerySet[Bot]:
    """Failed attempts are their author's business, and so is a bot that has nothing else."""
    not_failed = Version.objects.filter(bot=OuterRef("pk")).exclude(
        status=Version.Status.FAILED, stopped_building_at=None
    )
    listed = Q(Exists(not_failed))
    if isinstance(user, User):
        listed |= Q(pk__in=own_bots(user)) | Q(club__in=managed_clubs(user))
    if organises(user):
        listed |= Q(club=None)
    return bots(user).filter(listed, is_deleted=False)


def own_bots(user: Visitor) -> QuerySet[Bot]:
    """With those of the person's teams."""
    return bots_of(user.pk) if isinstance(user, User) else Bot.objects.none()


def owns(user: Visitor, bot: Bot) -> bool:
    if bot.club_id is None:
        return isinstance(user, User) and bot.owner_id == user.pk and not bot.is_deleted
    return own_bots(user).filter(pk=bot.pk).exists()


def may_read_logs(user: Visitor, bot: Bot) -> bool:
    """Build logs, standard error and the input of its games."""
    return owns(user, bot) or manages(user, bot.club_id)


def may_read_source(user: Visitor, bot: Bot) -> bool:
    """Of all its versions. The person must be able to see the bot."""
    return not bot.is_deleted and (bot.is_source_open or owns(user, bot))


def versions(user: Visitor) -> QuerySet[Version]:
    return Version.objects.filter(_in_seen_club(user, "bot__club"))


def visible_versions(user: Visitor, bot: Bot) -> QuerySet[Version]:
    """Newest first. Failed attempts are their author's business."""
    versions = bot.versions.select_related("rating").defer("log").order_by("-number")
    has_passed = Q(status=Version.Status.READY) | Q(stopped_building_at__isnull=False)
    return versions if may_read_logs(user, bot) else versions.filter(has_passed)


def readable_versions(user: Visitor, bot: Bot) -> QuerySet[Version]:
    """Those whose source this person may read."""
    if not may_read_source(user, bot):
        return bot.versions.none()
    # To open the source is not to show one's failed attempts, even to organisers.
    return visible_versions(user if owns(user, bot) else None, bot)


def _places(user: Visitor) -> QuerySet[Member]:
    return Member.objects.filter(user=user) if isinstance(user, User) else Member.objects.none()


def _in_seen_club(user: Visitor, column: str) -> Q:
    return Q(**{column: None}) | Q(**{f"{column}__in": clubs(user)})


def _played(user: Visitor, rows: QuerySet[Played]) -> QuerySet[Played]:
    if is_admin(user):
        return rows
    if not isinstance(user, User):
        return rows.filter(private_club=None, graded_bot=None)
    in_club = Q(private_club=None) | Q(private_club__in=_places(user).values("club"))
    taught = Bot.objects.filter(club__in=managed_clubs(user))
    graded = Q(graded_bot=None) | Q(graded_bot__in=own_bots(user)) | Q(graded_bot__in=taught)
    return rows.filter(in_club, graded)
