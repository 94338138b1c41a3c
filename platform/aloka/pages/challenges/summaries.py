"""What came of a challenge, in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from aloka import access
from aloka.access import Visitor
from aloka_tournaments.matches.totals import totals_of
from aloka_tournaments.models import Match, Version

_TESTS_FOR_A_VERSION = 5


class Verdict(NamedTuple):
    tone: str
    """`good`, `bad`, `live` or blank, as badges have them."""
    label: str
    sentence: str


def verdict_of(match: Match) -> Verdict | None:
    """None for a challenge that is no test. Reads `first__bot` and `second__bot`."""
    if (test := match.sprt) is None:
        return None
    totals = totals_of(match)
    found = test.verdict(totals.counts)
    words = {"first": match.first, "second": match.second}
    if found == "H1" and test.elo0 >= 0:
        sentence = _("%(first)s is stronger than %(second)s.")
        return Verdict("good", pgettext("a test", "Passed"), sentence % words)
    if found == "H1":
        sentence = _("%(first)s is as strong as %(second)s, or loses less than %(elo)g Elo.")
        return Verdict(
            "good", pgettext("a test", "Passed"), sentence % {**words, "elo": -test.elo0}
        )
    if found == "H0" and test.elo1 <= 0:
        sentence = _("%(first)s is weaker than %(second)s.")
        return Verdict("bad", pgettext("a test", "Failed"), sentence % words)
    if found == "H0":
        sentence = _(
            "%(first)s does not gain %(elo)g Elo on %(second)s. It may be weaker, equal or only a "
            "little stronger."
        )
        return Verdict("bad", pgettext("a test", "Failed"), sentence % {**words, "elo": test.elo1})

    if match.state in Match.UNFINISHED:
        sentence = _("The test goes on until the line reaches one of its two bounds.")
        return Verdict("live", _("Testing"), sentence)
    if match.state == Match.State.CANCELLED or match.is_walkover:
        sentence = _("The test was stopped before it could tell.")
        return Verdict("", pgettext("a test", "Stopped"), sentence)
    if totals.only_repeats:
        sentence = _(
            "The games only repeat earlier ones, so more would tell nothing. Test again with "
            "other openings."
        )
    else:
        sentence = _(
            "The test reached its last game before it could tell. Allow more games, or ask about "
            "a larger gap."
        )
    return Verdict("", _("No verdict"), sentence)


def promotion_sentence(match: Match) -> str:
    """Why the first version was or was not made active. Blank if nobody asked for that."""
    if not match.promotion:
        return ""
    sentences: dict[str, str] = {
        Match.Promotion.PROMOTED: _("%(first)s was promoted: it became the active version."),
        Match.Promotion.FORFEITED: _("%(first)s was not promoted, because it forfeited a game."),
        Match.Promotion.OVERRULED: _(
            "%(first)s was not promoted, because its owner made a later choice of version."
        ),
        Match.Promotion.NOT_BETTER: (
            _("%(first)s was not promoted, because it did not pass.")
            if match.sprt
            else _("%(first)s was not promoted, because it has no lead that luck cannot explain.")
        ),
    }
    if match.promotion in sentences:
        sentence = sentences[match.promotion]
    elif match.state not in Match.UNFINISHED:
        sentence = _("%(first)s was not promoted, because the games were stopped early.")
    elif totals_of(match).forfeits[0]:
        sentence = _("%(first)s will not be promoted, because it forfeited a game.")
    elif match.sprt:
        sentence = _("%(first)s will become the active version if it passes.")
    else:
        sentence = _("%(first)s will become the active version if it wins clearly.")
    return sentence % {"first": match.first}


def with_verdicts(matches: Iterable[Match]) -> list[tuple[Match, Verdict | None]]:
    return [(match, verdict_of(match)) for match in matches]


def attach_tests(user: Visitor, versions: Sequence[Version]) -> None:
    """Give each version `tests`: the newest challenges that it made, with their verdicts."""
    newest = Window(RowNumber(), partition_by="first", order_by=F("pk").desc())
    matches = (
        access.matches(user)
        .filter(
            kind=Match.Kind.CHALLENGE, graded_bot=None, first__in=[each.pk for each in versions]
        )
        .alias(place=newest)
        .filter(place__lte=_TESTS_FOR_A_VERSION)
        .select_related("first__bot", "second__bot")
        .defer("first__log", "second__log")
    )
    by_version = defaultdict(list)
    for match in matches.order_by("-pk"):
        by_version[match.first_id].append(match)
    for version in versions:
        version.tests = with_verdicts(by_version[version.pk])  # type: ignore[attr-defined]
