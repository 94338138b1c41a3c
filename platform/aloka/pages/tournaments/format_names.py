"""What formats, rounds and tie-breaks are called, in the reader's language."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from aloka_tournaments.formats import FORMATS
from aloka_tournaments.formats.knockout import EXTRA_PAIRS, depth_for
from aloka_tournaments.models import Tournament


class FormatText(NamedTuple):
    title: str | Promise
    summary: str | Promise = ""
    ranking: str | Promise = ""


_KNOCKOUT_RANKING = _(
    "Entrants rank by how far they went, then by how narrowly they lost their last match, then "
    "by seed."
)
_FORMATS = {
    "round-robin": FormatText(
        _("Round robin"),
        _("Everyone meets everyone. The fairest, and the longest."),
        _(
            "Entrants rank by points, then by points taken from those level with them, then by "
            "Sonneborn-Berger, matches won and seed."
        ),
    ),
    "swiss": FormatText(
        _("Swiss"),
        _("A few rounds between entrants on about the same points. Suits a large field."),
        _("Entrants rank by points, then by Buchholz, Sonneborn-Berger, matches won and seed."),
    ),
    "single-elimination": FormatText(
        _("Single elimination"), _("A bracket. One lost match and you are out."), _KNOCKOUT_RANKING
    ),
    "double-elimination": FormatText(
        _("Double elimination"),
        _("Two brackets. It takes two lost matches to put you out."),
        _KNOCKOUT_RANKING,
    ),
    "gauntlet": FormatText(
        _("Gauntlet"),
        _("One challenger meets each of the others."),
        _(
            "Entrants rank by their lead in points over the challenger, then by seed. The "
            "challenger stands below those who beat it and above the rest."
        ),
    ),
}


CLUB_ADMISSIONS = {
    Tournament.Admission.ORGANISER: _("The staff pick the entrants"),
    Tournament.Admission.PUBLIC: _("The club’s members may enter"),
    Tournament.Admission.CODE: _("Members with the join code may enter"),
}


class Tiebreak(NamedTuple):
    short: str | Promise
    meaning: str | Promise


TIEBREAKS = {
    "head-to-head": Tiebreak(
        _("H2H"), _("Head to head: points taken from entrants on equal points")
    ),
    "buchholz": Tiebreak(_("Buch."), _("Buchholz: the sum of its opponents’ points")),
    "sonneborn-berger": Tiebreak(
        _("SB"), _("Sonneborn-Berger: each opponent’s points, times the points taken from it")
    ),
}


def format_text(name: str) -> FormatText:
    return _FORMATS.get(name) or FormatText(name)


def level_match_rule() -> str:
    return gettext(
        "A level match gets up to %(pairs)d more pairs of games, and then goes to the higher seed."
    ) % {"pairs": EXTRA_PAIRS}


def round_title(tournament: Tournament, section: str, number: int) -> str:
    values = {"number": number}
    if not FORMATS[tournament.format].knockout:
        return gettext("Round %(number)d") % values
    depth = depth_for(tournament.size)
    last_lower = 2 * depth - 2
    if section == "third":
        return gettext("Third place")
    if section == "final":
        is_first = number == max(depth, last_lower) + 1
        return gettext("Grand final") if is_first else gettext("Second final")
    if section == "lower":
        if number == last_lower:
            return gettext("Lower final")
        return gettext("Lower round %(number)d") % values
    if tournament.format == "double-elimination":
        if number == depth:
            return gettext("Upper final")
        return gettext("Upper round %(number)d") % values
    if depth - number < 3:
        return (gettext("Final"), gettext("Semi-finals"), gettext("Quarter-finals"))[depth - number]
    return gettext("Round of %(entrants)d") % {"entrants": 2 ** (depth - number + 1)}
