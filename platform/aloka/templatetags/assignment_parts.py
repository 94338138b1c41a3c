"""Small pieces of the pages of assignments."""

from django import template
from django.template.defaultfilters import floatformat

from aloka_tournaments.models import Version

register = template.Library()


@register.filter
def percentage(share: float) -> str:
    return floatformat(round(100 * share, 1), -1)


@register.filter
def opponent_name(version: Version | None) -> str:
    if version is None:
        return "?"
    return version.bot.name if version.bot.is_house else str(version)
