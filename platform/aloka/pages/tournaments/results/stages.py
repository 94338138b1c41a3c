"""What a tournament's page says of the stages before and after it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from aloka.pages.tournaments.results.standings import Row
from aloka_tournaments.events.stages import chain, filling
from aloka_tournaments.events.stages.cut import cut_of
from aloka_tournaments.formats.groups import group_name
from aloka_tournaments.formats.ties import Tie
from aloka_tournaments.models import Tournament

_MOST_NAMED = 8

_LEVEL_ON = {
    "points": _("Level on points: %(names)s."),
    "place": _("Level on place in their groups: %(names)s."),
    "round": _("Knocked out in the same round: %(names)s."),
    "lead": _("Level in their lead over the challenger: %(names)s."),
}
_DECIDED_BY = {
    "head-to-head": _("%(last)s advances ahead of %(first)s on head-to-head points."),
    "buchholz": _("%(last)s advances ahead of %(first)s on Buchholz."),
    "sonneborn-berger": _("%(last)s advances ahead of %(first)s on Sonneborn-Berger."),
    "won": _("%(last)s advances ahead of %(first)s on matches won."),
    "points-per-game": _("%(last)s advances ahead of %(first)s on points for each game."),
    "margin": _("%(last)s advances ahead of %(first)s, because it lost more narrowly."),
    "seed": _("%(last)s advances ahead of %(first)s as the higher seed."),
}
_OTHER_TIEBREAK = _("%(last)s advances ahead of %(first)s on tie-breaks.")


class ShownCut(NamedTuple):
    stage: Tournament
    advancing: frozenset[int | None]
    lines: set[int]
    """The seeds under which the whole table has a line."""
    ties: list[str]


def links_context(tournament: Tournament) -> dict[str, Any]:
    return {
        "stage_problem": filling.problem(tournament),
        "next_stages": list(chain.next_stages(tournament)),
    }


def show_cut(tournament: Tournament, everyone: Sequence[Row]) -> ShownCut | None:
    cut = cut_of(tournament, [row.standing for row in everyone])
    if cut is None:
        return None
    names = {row.standing.entrant: row.entrant.name for row in everyone}
    ties = [_tell(tie, names) for tie in cut.ties]
    return ShownCut(cut.stage, cut.advancing, cut_line(everyone, cut.advancing), ties)


def cut_line(rows: Sequence[Row], advancing: frozenset[int | None]) -> set[int]:
    return set([row.standing.entrant for row in rows if row.standing.entrant in advancing][-1:])


def _tell(tie: Tie, names: dict[int, str]) -> str:
    half = _MOST_NAMED // 2
    level = [
        *["…"] * (len(tie.above) > half),
        *(names[seed] for seed in tie.above[-half:] + tie.below[:half]),
        *["…"] * (len(tie.below) > half),
    ]
    values = {"last": names[tie.above[-1]], "first": names[tie.below[0]], "names": ", ".join(level)}
    sentences = [_LEVEL_ON[tie.level_on], _DECIDED_BY.get(tie.decided_by, _OTHER_TIEBREAK)]
    told = " ".join(str(sentence) % values for sentence in sentences)
    if tie.group is None:
        return told
    return f"{gettext('Group %(name)s') % {'name': group_name(tie.group)}}. {told}"
