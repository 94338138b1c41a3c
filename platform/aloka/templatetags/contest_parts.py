"""What a tournament's page says about its contest."""

from django import template

from aloka.pages.contests.links import ContestLink, contests_of
from aloka_tournaments.models import Tournament

register = template.Library()


@register.simple_tag
def contest_of(tournament: Tournament) -> ContestLink | None:
    return contests_of([tournament]).get(tournament.pk)
