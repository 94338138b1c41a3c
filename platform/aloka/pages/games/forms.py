from collections import defaultdict
from collections.abc import Iterable

from django import forms
from django.db.models import Q, QuerySet
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from aloka import access
from aloka.access import Visitor
from aloka.pages.common.game_terms import REASONS, RESULTS, ruleset_choices, ruleset_title
from aloka.pages.common.name_fields import ruleset_field
from aloka.pages.games.search import GameFilter
from aloka_tournaments.models import Bot

_LARGEST_ID = 2**63 - 1
_OWN_RESULTS = {"loss": _("Losses"), "win": _("Wins"), "draw": _("Draws")}


def _id_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)


class GameFilterForm(forms.Form):
    """Changing one field never makes another invalid: what no longer applies is dropped."""

    bot = _id_field()
    opponent = _id_field()
    ruleset = ruleset_field(required=False)
    result = forms.ChoiceField(required=False, choices={**RESULTS, **_OWN_RESULTS})
    reason = forms.ChoiceField(required=False, choices=REASONS)
    before = _id_field()
    after = _id_field()

    def chosen(self, bots: QuerySet[Bot]) -> tuple[GameFilter, Bot | None]:
        """Raises `Bot.DoesNotExist`."""
        given = self.cleaned_data
        result, reason = given["result"], given["reason"]
        if given["bot"] is None:
            result = result if result in RESULTS else ""
            return GameFilter(ruleset=given["ruleset"], result=result, reason=reason), None
        bot = bots.get(pk=given["bot"])
        opponent = given["opponent"]
        if opponent and bots.get(pk=opponent).ruleset != bot.ruleset:
            opponent = None
        result = result if result in _OWN_RESULTS else ""
        return GameFilter(bot.pk, opponent, result=result, reason=reason), bot


def filter_options(wanted: GameFilter, bot: Bot | None, user: Visitor) -> dict[str, str]:
    """The `<option>`s of each field. Django's widgets take too long over thousands of bots."""
    chosen = [pk for pk in (wanted.bot, wanted.opponent) if pk]
    listed = Q(active_version__isnull=False, is_deleted=False) | Q(pk__in=chosen)
    rows = access.bots(user).filter(listed).values_list("pk", "name", "ruleset", "owner__username")
    own_ids = set(access.own_bots(user).values_list("pk", flat=True))
    own, by_ruleset = [], defaultdict(list)
    for pk, name, ruleset, owner in sorted(rows, key=lambda row: row[1].casefold()):
        by_ruleset[ruleset].append((pk, f"{name} ({owner})" if owner else name))
        if pk in own_ids:
            own.append((pk, f"{name} ({ruleset_title(ruleset)})"))
    groups = [(gettext("My bots"), own)] + [
        (title, [option for option in by_ruleset[ruleset] if option[0] not in own_ids])
        for ruleset, title in ruleset_choices()
    ]
    return {
        "bot": format_html_join(
            "",
            '<optgroup label="{}">{}</optgroup>',
            ((title, _options(bots, wanted.bot)) for title, bots in groups if bots),
        ),
        "opponent": _options(by_ruleset[bot.ruleset], wanted.opponent) if bot else "",
        "ruleset": _options(ruleset_choices(), wanted.ruleset),
        "result": _options((_OWN_RESULTS if bot else RESULTS).items(), wanted.result),
        "reason": _options(REASONS.items(), wanted.reason),
    }


def _options(choices: Iterable[tuple[object, object]], selected: object) -> str:
    return format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((value, " selected" if value == selected else "", label) for value, label in choices),
    )
