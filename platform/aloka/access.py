"""Who may see and do what. Every page, route, export and cache asks here.

A function with a plural name gives the rows that a person may see. What is not among them answers
404, and is in no list or count. `None` stands for a visitor, and so for what a crowd may share.
"""

import re
from collections.abc import Iterator
from typing import TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from aloka.accounts.models import User
from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.events import hiding
from aloka_tournaments.events.stages.chain import contest_stages
from aloka_tournaments.models import (
    Bot,
    Club,
    Entry,
    Fault,
    Game,
    HumanGame,
    Match,
    Member,
    Notification,
    Tournament,
    Version,
)
from aloka_tournaments.models.assignments import Assignment, Credit, Submission
from aloka_tournaments.notifications.inbox import notifications_of

Visitor = AbstractBaseUser | AnonymousUser | None
Played = TypeVar("Played", Match, Game)

_FAULTS_READ = 100
_REVEALED = Q(is_hidden=False)
_KEEPS_SECRETS = Q(hidden=True) & ~Q(status=Tournament.Status.FINISHED)


class UserRequest(HttpRequest):
    """The type of the request behind `login_required`."""

    user: User


def organises(user: Visitor) -> bool:
    """The site's role. It gives no right inside a club."""
    return isinstance(user, User) and user.is_organiser


def is_admin(user: Visitor) -> bool:
    return isinstance(user, User) and user.is_superuser


def is_unlimited(user: Visitor) -> bool:
    """Free of the hourly limits. Those guard the whole site, so a club's staff are not."""
    return organises(user)


def clubs(user: Visitor) -> QuerySet[Club]:
    if is_admin(user):
        return Club.objects.all()
    if not isinstance(user, User):
        return Club.objects.filter(is_private=False)
    return Club.objects.filter(Q(is_private=False) | Q(pk__in=_places(user).values("club")))


def managed_clubs(user: Visitor) -> QuerySet[Club]:
    if is_admin(user):
        return Club.objects.all()
    return Club.objects.filter(pk__in=_places(user).filter(is_staff=True).values("club"))


def clubs_for_bots(user: Visitor) -> QuerySet[Club]:
    """Those for which the person can make a bot."""
    return Club.objects.filter(pk__in=_places(user).values("club"), archived_at=None)


def sees_teams(user: Visitor, club_id: int | None) -> bool:
    """Even a public club shows its members and teams only to its members."""
    return club_id is not None and (is_admin(user) or _places(user).filter(club=club_id).exists())


def membership(user: Visitor, club_id: int) -> Member | None:
    return _places(user).filter(club=club_id).select_related("team").first()


def manages(user: Visitor, club_id: int | None) -> bool:
    """The things of a club. With None, those that are in no club."""
    return organises(user) if club_id is None else managed_clubs(user).filter(pk=club_id).exists()


def manages_anything(user: Visitor) -> bool:
    return organises(user) or managed_clubs(user).exists() or managed_tournaments(user).exists()


def tournaments(user: Visitor) -> QuerySet[Tournament]:
    return Tournament.objects.filter(_in_seen_club(user, "club"))


def managed_tournaments(user: Visitor) -> QuerySet[Tournament]:
    """With those that the person helps with. A private club's helper must be a member."""
    if not isinstance(user, User):
        return Tournament.objects.none()
    managed = Q(club__in=managed_clubs(user)) | Q(pk__in=user.helps.values("pk"))
    return tournaments(user).filter(managed | Q(club=None) if organises(user) else managed)


def manages_tournament(user: Visitor, tournament: Tournament) -> bool:
    if manages(user, tournament.club_id):
        return True
    return managed_tournaments(user).filter(pk=tournament.pk).exists()


def managed_secrets(user: Visitor) -> list[int]:
    """The ids of the tournaments whose hidden results this person sees."""
    return list(managed_tournaments(user).filter(_KEEPS_SECRETS).values_list("pk", flat=True))


def hidden_from(user: Visitor) -> QuerySet[Tournament]:
    """Those whose play, with its faults and its load on the machines, is not for this person."""
    return Tournament.objects.filter(_KEEPS_SECRETS).exclude(pk__in=managed_tournaments(user))


def moderates(user: Visitor, tournament: Tournament) -> bool:
    """A helper with a bot in the contest runs the event, but neither judges nor reads rivals."""
    if manages(user, tournament.club_id):
        return True
    if not isinstance(user, User) or not manages_tournament(user, tournament):
        return False
    own = Q(bot__in=own_bots(user)) | Q(bot__owner=user)
    return not Entry.objects.filter(own, tournament__in=contest_stages(tournament)).exists()


def as_seen_by(user: Visitor, tournament: Tournament) -> Tournament:
    """For its managers, with what it still hides. No cache that others read may hold that."""
    if tournament.keeps_secrets and manages_tournament(user, tournament):
        return hiding.with_hidden(tournament)
    return tournament


def may_enter(user: Visitor, tournament: Tournament) -> bool:
    """A visitor may, once logged in, unless it is a club's."""
    return tournament.club_id is None or membership(user, tournament.club_id) is not None


def matches(user: Visitor) -> QuerySet[Match]:
    return _played(user, Match.objects.all())


def games(user: Visitor) -> QuerySet[Game]:
    return _played(user, Game.objects.all())


def human_games(user: Visitor) -> QuerySet[HumanGame]:
    """A visitor's game belongs to whoever has its address, which cannot be guessed."""
    own = Q(player=None) | Q(player=user and user.pk)
    return HumanGame.objects.filter(own, _in_seen_club(user, "version__bot__club"))


def may_stop(user: Visitor, challenge: Match) -> bool:
    if challenge.graded_bot_id or not isinstance(user, User):
        return False
    if challenge.challenger_id == user.pk or manages(user, challenge.private_club_id):
        return True
    bot = challenge.first.bot if challenge.first else None
    return bot is not None and bot.club_id is not None and may_read_logs(user, bot)


def faults(user: Visitor) -> Iterator[Fault]:
    """For the status page, the newest first. A fault's text may name a bot.

    Where it cannot be told whose work a fault met, it is for those who see every club.
    """
    rows = Fault.objects.filter(Q(tournament=None) | Q(tournament__in=tournaments(user)))
    rows = rows.exclude(tournament__in=hidden_from(user))
    sees_all = not Club.objects.exclude(pk__in=clubs(user)).exists()
    for fault in rows.select_related("tournament").order_by("-at")[:_FAULTS_READ]:
        if sees_all or fault.tournament or not any(map(str.isdigit, fault.work)):
            yield fault
        elif named := re.match(r"(match|version) ([0-9]+)", fault.work):
            seen = matches(user) if named[1] == "match" else versions(user)
            if seen.filter(pk=named[2]).exists():
                yield fault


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


def own_versions(user: Visitor) -> QuerySet[Version]:
    return Version.objects.filter(bot__in=own_bots(user))


def managed_versions(user: Visitor) -> QuerySet[Version]:
    managed = Q(bot__club__in=managed_clubs(user))
    return Version.objects.filter(managed | Q(bot__club=None) if organises(user) else managed)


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


def assignments(user: Visitor) -> QuerySet[Assignment]:
    """For members alone, even in a public club."""
    published = Q(club__in=_places(user).values("club"), is_published=True)
    return Assignment.objects.filter(published | Q(club__in=managed_clubs(user)))


def submissions(user: Visitor) -> QuerySet[Submission]:
    own = Q(pk__in=Credit.objects.filter(member__in=_places(user)).values("submission"))
    taught = Q(assignment__club__in=managed_clubs(user))
    return Submission.objects.filter(own | taught, assignment__in=assignments(user))


def notifications(user: Visitor) -> QuerySet[Notification]:
    return notifications_of(user.pk) if isinstance(user, User) else Notification.objects.none()


def _places(user: Visitor) -> QuerySet[Member]:
    return Member.objects.filter(user=user.pk) if isinstance(user, User) else Member.objects.none()


def _in_seen_club(user: Visitor, column: str) -> Q:
    return Q(**{column: None}) | Q(**{f"{column}__in": clubs(user)})


def _played(user: Visitor, rows: QuerySet[Played]) -> QuerySet[Played]:
    """It makes no join, and reads the person's clubs at once: a search repeats it many times."""
    if is_admin(user):
        return rows
    managed = managed_secrets(user)
    rows = rows.filter(_REVEALED | Q(tournament__in=managed) if managed else _REVEALED)
    places = dict(_places(user).values_list("club", "is_staff"))
    if not places:
        return rows.filter(private_club=None, graded_bot=None)
    taught = [club for club, is_staff in places.items() if is_staff]
    own = list(own_bots(user).exclude(club=None).values_list("pk", flat=True))
    return rows.filter(
        Q(private_club=None) | Q(private_club__in=list(places)),
        Q(graded_bot=None)
        | Q(graded_bot__in=own)
        | Q(graded_bot__in=Bot.objects.filter(club__in=taught)),
    )
