"""What a club's page tells its staff: the steps still to do, and who has not joined."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from aloka_tournaments.clubs.members import in_order, is_on_roster
from aloka_tournaments.models import Club


class Step(NamedTuple):
    title: str
    url: str
    is_done: bool


def staff_context(club: Club) -> dict[str, Any]:
    people = in_order(club.members.filter(is_staff=False).select_related("user"))
    has_roster = any(map(is_on_roster, people))
    joined = [member for member in people if member.user]

    def page(name: str) -> str:
        return reverse(name, args=[club.pk])

    steps = [
        Step(_("Import the roster"), page("club-roster"), bool(people)),
        Step(_("Give out the invitations"), page("club-invitations"), bool(joined))
        if has_roster
        else Step(
            _("Or share the join link"), page("club-settings"), bool(joined or club.join_code)
        ),
        Step(_("Form teams, if you want them"), page("club-members"), club.teams.exists()),
        Step(_("Set an assignment"), page("club-assignments"), club.assignments.exists()),
        Step(
            _("Hold a tournament"),
            f"{reverse('tournament-new')}?club={club.pk}",
            club.tournaments.exists(),
        ),
    ]
    return {
        "steps": [] if club.archived_at or all(step.is_done for step in steps) else steps,
        "joined_count": len(joined),
        "member_count": len(people),
        "not_joined": [member for member in people if member.user is None],
        "not_on_roster": [member for member in joined if has_roster and not is_on_roster(member)],
    }
