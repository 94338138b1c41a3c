"""What people call the rulesets, seats, results and reasons, in their language."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from aloka_engines.rulesets import RULESETS

SEATS = {"S": _("South"), "N": _("North")}
RESULTS = {"S": _("South wins"), "N": _("North wins"), "draw": _("Draw")}
REASONS = {
    "rules": pgettext_lazy("how a game ended", "played out"),
    "resign": pgettext_lazy("how a game ended", "resignation"),
    "timeout": pgettext_lazy("how a game ended", "out of time"),
    "illegal": pgettext_lazy("how a game ended", "illegal move"),
    "crash": pgettext_lazy("how a game ended", "crash"),
    "memory": pgettext_lazy("how a game ended", "out of memory"),
}


def ruleset_title(name: str) -> str:
    """Titles are proper names, the same in every language."""
    return RULESETS[name].title if name in RULESETS else name


def ruleset_choices() -> list[tuple[str, str]]:
    return [(name, ruleset.title) for name, ruleset in RULESETS.items()]
