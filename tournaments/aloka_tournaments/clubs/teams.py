"""Putting members in teams. A bot belongs to its maker, so it changes team with that person."""

import random
from collections.abc import Iterable
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from aloka_engines.spelling import fold_name
from aloka_tournaments.clubs.assignments.handing_in import follow_teams
from aloka_tournaments.clubs.life_cycle import lock_open_club
from aloka_tournaments.models import Club, Member
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_name

NAME_LENGTH = 60
MOST_IN_TEAM = 10


def clean_team_name(text: str) -> str:
    """Blank for no team."""
    return clean_name(text, NAME_LENGTH, "team") if text.strip() else ""


@transaction.atomic
def set_teams(club: Club, wishes: Iterable[tuple[Member, str]]) -> None:
    """Move each member to the team of that name, whatever its case. A blank name is no team.

    Teams are made as they are needed. Sizes are checked last, so two full teams can swap members.
    """
    lock_open_club(club.pk)
    known = {fold_name(team.name): team for team in club.teams.all()}
    before = dict(club.members.values_list("pk", "team"))
    moved = []
    for member, text in wishes:
        name = clean_team_name(text)
        if name and fold_name(name) not in known:
            known[fold_name(name)] = club.teams.create(name=name)
        member.team = known[fold_name(name)] if name else None
        if member.team_id != before.get(member.pk):
            moved.append(member)
    Member.objects.bulk_update(moved, ["team"], batch_size=200)
    for team in {member.team for member in moved if member.team}:
        if team.members.count() > MOST_IN_TEAM:
            message = _("The team “%(name)s” would have more than %(limit)d members.")
            raise RefusedError(message % {"name": team.name, "limit": MOST_IN_TEAM}, "team")
    if moved:
        finish_change(club)


def set_team(member: Member, name: str) -> None:
    set_teams(member.club, [(member, name)])


@transaction.atomic
def draw_teams(club: Club, size: int, chance: random.Random | None = None) -> int:
    """Put at random those who have no team, staff apart, in teams of at most `size`. Says how many.

    The new teams differ in size by at most one.
    """
    if not 2 <= size <= MOST_IN_TEAM:
        message = _("Choose a size from 2 to %(limit)d.")
        raise RefusedError(message % {"limit": MOST_IN_TEAM}, "size")
    lock_open_club(club.pk)
    alone = list(club.members.filter(team=None, is_staff=False).order_by("pk"))
    (chance or random.Random()).shuffle(alone)
    names = _free_names(club, -(-len(alone) // size))
    set_teams(club, [(member, names[place % len(names)]) for place, member in enumerate(alone)])
    return len(names)


def finish_change(club: Club) -> None:
    """Call it under the club's lock, after anybody has changed team, joined or left."""
    club.teams.filter(members=None).delete()
    follow_teams(club)


def _free_names(club: Club, wanted: int) -> list[str]:
    taken = {fold_name(name) for name in club.teams.values_list("name", flat=True)}
    names = (_("Team %(number)d") % {"number": number} for number in count(1))
    free = (name for name in names if fold_name(name) not in taken)
    return [next(free) for _unused in range(wanted)]
