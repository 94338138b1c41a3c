"""What other pages say about moderation."""

from django import template

from aloka import access
from aloka.access import Visitor
from aloka.accounts.models import User
from aloka_tournaments.models import HiddenText, Tournament

register = template.Library()

_MOST_HELPED = 12


@register.inclusion_tag("moderation/own_hidden_texts.html")
def own_hidden_texts(user: User) -> dict[str, object]:
    """Those whose stand-in is still in use, or that have none."""
    of_bots = HiddenText.objects.filter(bot__in=access.own_bots(user)).select_related("bot")
    return {
        "user": user,
        "own_name": user.hidden_names.filter(stand_in=user.username).first(),
        "texts": [
            text
            for text in of_bots.order_by("pk")
            if text.bot
            and text.stand_in in ("", text.bot.name)
            and not (text.part == HiddenText.Part.DESCRIPTION and text.bot.description)
        ],
    }


@register.inclusion_tag("moderation/helped.html")
def helped_tournaments(user: Visitor) -> dict[str, object]:
    if not isinstance(user, User):
        return {}
    return {"helped": access.tournaments(user).filter(helpers=user).order_by("-pk")[:_MOST_HELPED]}


@register.filter
def moderates(user: Visitor, tournament: Tournament) -> bool:
    return access.moderates(user, tournament)
