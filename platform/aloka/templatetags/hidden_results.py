"""What only the managers of a hidden tournament get on its page."""

from typing import Any

from django import template
from django.template.context import RequestContext

from aloka.pages.tournaments.organising import revealing
from aloka_tournaments.models import Tournament

register = template.Library()


@register.inclusion_tag("tournaments/watching/hidden_results.html", takes_context=True)
def hidden_results(context: RequestContext, tournament: Tournament) -> dict[str, Any]:
    overview = revealing.whole_overview(context.request, tournament)
    return revealing.controls_context(tournament) | {"overview": overview}
