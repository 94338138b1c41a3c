"""Small pieces of the pages about bots and their ratings."""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from aloka.pages.board.verdicts import player_names
from aloka.pages.bots import descriptions
from aloka.pages.common.game_terms import RESULTS
from aloka_tournaments.models import Bot, Game, Rating, Version

register = template.Library()

register.filter(descriptions.bot_description)
register.filter(descriptions.language_title)

_WON = ("good", pgettext_lazy("a bot's result", "Won"))
_LOST = ("bad", pgettext_lazy("a bot's result", "Lost"))
_STATUS_TONES = {"building": "live", "ready": "good", "failed": "bad"}
_CUT_OFF = (_("cut off"), _("No chain of games links it to the rest, so its place is a guess."))
_PROVISIONAL = (_("provisional"), _("Too few close games are known to place it."))


@register.simple_tag
def result_badge(game: Game, bot: Bot | None) -> str:
    if game.result == "draw":
        return format_html('<span class="badge">{}</span>', RESULTS["draw"])
    if bot and game.south_bot_id != game.north_bot_id:
        winner = game.south_bot_id if game.result == "S" else game.north_bot_id
        return format_html('<span class="badge {}">{}</span>', *_WON if winner == bot.pk else _LOST)
    name = player_names(game.south_bot.name, game.north_bot.name)[game.result]
    if game.south_bot_id == game.north_bot_id and game.south_id != game.north_id:
        name = f"v{(game.south if game.result == 'S' else game.north).number}"
    return format_html('<span class="badge">{}</span>', _("%(name)s wins") % {"name": name})


@register.simple_tag
def status_badge(version: Version) -> str:
    return format_html(
        '<span class="badge {}">{}</span>',
        _STATUS_TONES[version.status],
        version.get_status_display(),
    )


@register.simple_tag
def doubt_badge(rating: Rating | None) -> str:
    if not rating or not rating.is_provisional:
        return ""
    label, meaning = _CUT_OFF if rating.is_cut_off else _PROVISIONAL
    return format_html('<span class="badge warn" title="{}">{}</span>', meaning, label)


@register.simple_tag
def elo(rating: Rating | None) -> str:
    if not rating:
        return format_html('<span class="muted">{}</span>', _("no rating"))
    return format_html(
        '<span class="elo"><b>{}</b> <span class="margin">±{}</span></span>',
        round(rating.elo),
        round(rating.margin),
    )
