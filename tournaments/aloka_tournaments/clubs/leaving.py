"""Leaving a club, and being removed from one."""

from django.db import transaction

from aloka_tournaments.bots.deleting import delete_bots
from aloka_tournaments.clubs import handing_over, members, teams
from aloka_tournaments.clubs.assignments.decisions import pass_on_extensions
from aloka_tournaments.clubs.life_cycle import lock_open_club
from aloka_tournaments.models import Member


@transaction.atomic
def leave(member: Member) -> None:
    handing_over.vacate(_part_with_bots(member))


@transaction.atomic
def remove_member(member: Member) -> None:
    """With the person's row of the roster."""
    member = _part_with_bots(member)
    pass_on_extensions(member)
    member.delete()
    teams.finish_change(member.club)


def _part_with_bots(member: Member) -> Member:
    lock_open_club(member.club_id)
    member = members.read_again(member)
    members.check_not_last_of_staff(member)
    handing_over.hand_over(member)
    if bots := list(handing_over.bots_made_by(member)):
        delete_bots(bots)
    return member
