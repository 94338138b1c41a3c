"""What a page gives to other sites: the preview of its link, and the code that embeds it."""

from typing import Any

from django import template
from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from aloka import access
from aloka.pages.board.picture import SIZE
from aloka.pages.common import site_address as addresses
from aloka.pages.common.numbers import small_number
from aloka_engines import get_ruleset
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Game, Tournament

register = template.Library()

_DESCRIPTION_LENGTH = 200
_TOURNAMENT_HEIGHT = 600
_GAME_HEIGHTS = {"oware": 500, "mweso": 680}
_FRAME = '<iframe src="{}" title="{}" width="100%" height="{}" style="border: 0"></iframe>'


@register.simple_tag(takes_context=True)
def site_address(context: template.Context) -> str:
    """A page that is shared among visitors gives `site_address`, as a gap to fill for each."""
    return context.get("site_address") or addresses.site_address(context["request"])


@register.filter
def dotted(first: str, second: str) -> str:
    return f"{first} · {second}" if second else first


@register.inclusion_tag("sharing/link_preview.html", takes_context=True)
def link_preview(
    context: template.Context, title: str, description: str, picture: str
) -> dict[str, Any]:
    """For the block `preview`. `picture` is a path on this site."""
    request, address = context["request"], site_address(context)
    # The rest of a query may be a secret, such as a join code.
    move = f"?move={small_number(request.GET['move'])}" if "move" in request.GET else ""
    return {
        "title": title,
        "description": Truncator(" ".join(description.split())).chars(_DESCRIPTION_LENGTH),
        "url": address + request.path + move,
        "picture": address + picture + move,
        "size": SIZE,
    }


@register.inclusion_tag("sharing/embed_menu.html", takes_context=True)
def embed_tournament(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    if not _is_public(context, access.tournaments(None).filter(pk=tournament.pk)):
        return {}
    views = {"standings": _("Standings")}
    if FORMATS[tournament.format].view == "bracket":
        views = {"bracket": _("Bracket")} | views
    address = _embed_address(context, "embed-tournament", tournament.pk)
    codes = [
        (label, format_html(_FRAME, f"{address}&view={view}", tournament.name, _TOURNAMENT_HEIGHT))
        for view, label in views.items()
    ]
    return {"codes": codes}


@register.inclusion_tag("sharing/embed_menu.html", takes_context=True)
def embed_game(context: template.Context, game: Game) -> dict[str, Any]:
    if not _is_public(context, access.games(None).filter(pk=game.pk)):
        return {}
    address = _embed_address(context, "embed-game", game.pk)
    title = f"{game.south_bot.name} – {game.north_bot.name}"
    height = _GAME_HEIGHTS[get_ruleset(game.ruleset).board]
    code = format_html(_FRAME, address, title, height)
    return {"codes": [(_("The game"), code)], "is_small": True}


def _is_public(context: template.Context, as_a_visitor: QuerySet[Any]) -> bool:
    if settings.ALOKA_PRIVATE:
        return False
    return not context["request"].user.is_authenticated or as_a_visitor.exists()


def _embed_address(context: template.Context, route: str, pk: int) -> str:
    return f"{site_address(context)}{reverse(route, args=[pk])}?lang={get_language()}"
