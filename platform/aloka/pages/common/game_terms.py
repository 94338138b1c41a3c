"""What people call the rulesets, seats, results and reasons, in their language."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from aloka_engines.rulesets import RULESETS

SEATS = {"S": _("South"), "N": _("North")}
RESULTS = {"S": _("South wins"), "N": _("North wins"), "draw": _("Draw")}
REASONS = {
    "rules": pgettext_lazy("how a game ended", "played out"),
    "adjudicated": pgettext_lazy("how a game ended", "adjudicated"),
    "resign": pgettext_lazy("how a game ended", "resignation"),
    "timeout": pgettext_lazy("how a game ended", "out of time"),
    "illegal": pgettext_lazy("how a game ended", "illegal move"),
    "crash": pgettext_lazy("how a game ended", "crash"),
    "memory": pgettext_lazy("how a game ended", "out of memory"),
}
_SUMMARIES = {
    "awale": _("Two rows of six pits. Capture twos and threes."),
    "mweso": _("Four rows of eight, sown in relays. Raid the other camp."),
    "abapa": _("Awalé as tournaments play it: first to 25 seeds."),
    "abapa-cg": _("First to 25 within 200 plies, as on CodinGame."),
    "omweso": _("Uganda’s Mweso, with reverse captures and a sudden win."),
}


def ruleset_title(name: str) -> str:
    """Titles are proper names, the same in every language."""
    return RULESETS[name].title if name in RULESETS else name


def ruleset_choices() -> list[tuple[str, str]]:
    return [(name, ruleset.title) for name, ruleset in RULESETS.items()]


def ruleset_cards() -> list[dict[str, str | Promise]]:
    return [
        {"name": name, "title": ruleset.title, "summary": _SUMMARIES.get(name, "")}
        for name, ruleset in RULESETS.items()
    ]
