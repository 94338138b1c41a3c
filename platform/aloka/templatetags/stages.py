"""For the pages of a tournament with groups or stages."""

from django import template

from aloka import access
from aloka.access import Visitor
from aloka_tournaments.formats import groups
from aloka_tournaments.models import Tournament

register = template.Library()
register.filter(groups.group_name)
register.filter(groups.points_per_game)


@register.filter
def may_add_stage(user: Visitor, tournament: Tournament) -> bool:
    """Its helpers manage it, but make no new tournament."""
    return access.manages(user, tournament.club_id)
