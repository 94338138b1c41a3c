"""The bots that a member made for a club pass to a teammate when that member goes."""

from dataclasses import dataclass
from itertools import count

from django.db import transaction
from django.db.models import QuerySet

from aloka_tournaments.clubs import members, teams
from aloka_tournaments.clubs.life_cycle import lock_club
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.events.revisions import raise_revisions
from aloka_tournaments.models import Bot, Entry, Member
from aloka_tournaments.models.bots import NAME_LENGTH
from aloka_tournaments.models.clubs import new_code


@dataclass(frozen=True)
class Legacy:
    """What would happen if the member went, to be told first."""

    member: Member
    bots: list[Bot]
    heir: Member | None
    """Without one, the bots are deleted."""


def legacy_of(member: Member) -> Legacy:
    return Legacy(member, list(bots_made_by(member)), _heir_of(member))


def bots_made_by(member: Member) -> QuerySet[Bot]:
    if member.user_id is None:
        return Bot.objects.none()
    made = Bot.objects.filter(club=member.club_id, owner=member.user_id, is_deleted=False)
    return made.order_by("pk")


def hand_over(member: Member) -> None:
    """The club must be locked. With no teammate who has joined, the bots stay where they are."""
    heir, bots = _heir_of(member), list(bots_made_by(member))
    if heir is None or heir.user is None or not bots:
        return
    # This locks the tournaments, which come before bots.
    raise_revisions(Entry.objects.filter(bot__in=bots).values_list("tournament", flat=True))
    for bot in bots:
        name = free_name(bot, heir.user.pk)
        Bot.objects.filter(pk=bot.pk).update(owner=heir.user, name=name)
    # Otherwise past tournaments would keep a name that closing its account no longer erases.
    kept_names.rename_owner(heir.user.pk, heir.user.get_username())


def vacate(member: Member) -> None:
    """A row of the roster stays, as not joined, since it is the staff's record. So does a grade."""
    club = member.club
    is_graded = not member.is_staff and (member.credits.exists() or member.grade_changes.exists())
    if is_graded and not members.is_on_roster(member):
        member.name = str(member)
    if members.is_on_roster(member):
        unjoined = {"user": None, "joined_at": None, "invitation": new_code(), "is_staff": False}
        Member.objects.filter(pk=member.pk).update(name=member.name, mailed_at=None, **unjoined)
    else:
        member.delete()
    teams.finish_change(club)


def leave_every_club(user_id: int) -> None:
    """For an account that is closing. Nothing stops that: no archive, and no lack of staff."""
    places = Member.objects.filter(user=user_id)
    for club_id in list(places.values_list("club", flat=True)):
        with transaction.atomic():
            lock_club(club_id)
            for member in places.filter(club=club_id):
                hand_over(member)
                vacate(member)


def _heir_of(member: Member) -> Member | None:
    if member.team_id is None:
        return None
    mates = Member.objects.filter(team=member.team_id).exclude(user=None).exclude(pk=member.pk)
    return mates.select_related("user").order_by("joined_at", "pk").first()


def free_name(bot: Bot, owner_id: int) -> str:
    own = Bot.objects.filter(owner=owner_id, ruleset=bot.ruleset, is_deleted=False)
    taken, name, numbers = set(own.values_list("name", flat=True)), bot.name, count(2)
    while name in taken:
        ending = f"-{next(numbers)}"
        name = bot.name[: NAME_LENGTH - len(ending)] + ending
    return name
