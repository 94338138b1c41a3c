"""For the pages of a tournament with groups or stages."""

from django import template

from aloka import access
from aloka.access import Visitor
from aloka_tournaments.events.format_values import plan_field
from aloka_tournaments.formats import groups
from aloka_tournaments.models import Tournament

register = template.Library()
register.filter(groups.group_name)
register.filter(groups.points_per_game)


@register.filter
def may_add_stage(user: Visitor, tournament: Tournament) -> bool:
    """Its helpers manage it, but make no new tournament."""
    return access.manages(user, tournament.club_id)


@register.filter
def group_count(tournament: Tournament) -> int:
    """Fewer than were asked for, if too few entrants started."""
    if tournament.groups and tournament.started_at:
        return groups.group_count(plan_field(tournament, tournament.size))
    return tournament.groups or 0
