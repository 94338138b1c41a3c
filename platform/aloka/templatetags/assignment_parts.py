"""Small pieces of the pages of assignments."""

from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat
from django.utils.formats import number_format

from aloka_tournaments.models import Version

register = template.Library()


@register.filter
def percentage(share: float) -> str:
    return floatformat(round(100 * share, 1), -1)


@register.filter
def as_points(points: Decimal) -> str:
    return number_format(f"{points.normalize():f}")


@register.filter
def opponent_name(version: Version | None) -> str:
    if version is None:
        return "?"
    return version.bot.name if version.bot.is_house else str(version)
