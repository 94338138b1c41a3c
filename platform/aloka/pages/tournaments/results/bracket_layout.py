"""Lays a knockout's boxes out in trees of columns, which the style sheet joins with lines."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext

from aloka.pages.tournaments.entrants import Entrant
from aloka.pages.tournaments.format_names import round_title
from aloka.pages.tournaments.paging import Choice, Selection, choices
from aloka.pages.tournaments.results.match_boxes import (
    Box,
    Line,
    MatchRow,
    box_of,
    match_rows,
    place_key,
)
from aloka_tournaments.events import format_values
from aloka_tournaments.formats import Side, Slot
from aloka_tournaments.models import Tournament

# A first round of more boxes than this is shown in equal parts.
PART_BOXES = 128
# The closing rounds, which fit on one screen, have no more boxes than this.
CLOSING_BOXES = 8


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    boxes: list[Box]
    joint: str
    """How its boxes lead to the next column: `merge` in twos, `straight` on, or not at all."""
    is_pending: bool


@dataclass(frozen=True)
class Tree:
    key: str
    title: str
    columns: list[Column]


@dataclass(frozen=True)
class Bracket:
    trees: list[Tree]
    parts: list[Choice]

    @property
    def current(self) -> str:
        """The round that a phone opens on: the first still to be decided, or else the final."""
        pending = (column for tree in self.trees for column in tree.columns if column.is_pending)
        return next(pending, self.trees[0].columns[-1]).key


Rounds = dict[tuple[str, int], list[Slot]]


def lay_out_bracket(
    tournament: Tournament,
    entrants: Mapping[int, Entrant],
    selection: Selection,
    *,
    one_screen: bool = False,
) -> Bracket:
    rounds: Rounds = defaultdict(list)
    for slot in format_values.bracket_slots(tournament):
        rounds[slot.section, slot.round].append(slot)
    rounds, parts = (_for_one_screen(rounds), []) if one_screen else _chosen_part(rounds, selection)
    matches = {match.place: match for match in match_rows(tournament.shown_matches)}

    def tree(title: str, *sections: str) -> Tree:
        shown = [slots for (section, _), slots in rounds.items() if section in sections]
        return Tree(
            sections[0],
            title,
            [
                Column(
                    key=f"round-{slots[0].section}-{slots[0].round}",
                    title=round_title(tournament, slots[0].section, slots[0].round),
                    boxes=[
                        _box(tournament, each, matches.get(each.place), entrants) for each in slots
                    ],
                    joint=_joint(slots, following),
                    is_pending=any(map(_is_pending, slots)),
                )
                for slots, following in zip(shown, [*shown[1:], []], strict=False)
            ],
        )

    has_lower = any(section == "lower" for section, _ in rounds)
    trees = [
        tree(gettext("Upper bracket and finals") if has_lower else "", "main", "final"),
        tree(gettext("Lower bracket"), "lower"),
        tree("", "third"),
    ]
    return Bracket([each for each in trees if each.columns], parts)


def _closing(rounds: Rounds, boxes: int) -> Rounds:
    """From the round that has so many boxes, with the lower bracket that its losers enter."""
    return {
        (section, number): slots
        for (section, number), slots in rounds.items()
        if len(slots) <= (boxes // 2 if section == "lower" else boxes)
    }


def _for_one_screen(rounds: Rounds) -> Rounds:
    """The closing rounds, and the one before them until it is decided."""
    closing, wider = _closing(rounds, CLOSING_BOXES), _closing(rounds, 2 * CLOSING_BOXES)
    before = (slot for key, slots in wider.items() if key not in closing for slot in slots)
    return wider if any(map(_is_pending, before)) else closing


def _chosen_part(rounds: Rounds, selection: Selection) -> tuple[Rounds, list[Choice]]:
    """The parts come first, then the closing rounds."""
    widest = len(rounds["main", 1])
    if widest <= 2 * CLOSING_BOXES:
        return rounds, []
    count = max(1, widest // PART_BOXES)
    closing = _closing(rounds, CLOSING_BOXES)
    # Of a bracket that cannot be shown whole, show the end as soon as it has begun.
    begun = any(slot.meeting for slots in closing.values() for slot in slots)
    chosen = min(selection.part or (count + 1 if count > 1 and begun else 1), count + 1)

    def label(number: int) -> str:
        if number > count:
            return gettext("Closing rounds")
        if count == 1:
            return gettext("Whole bracket")
        return gettext("Part %(number)d") % {"number": number}

    parts = choices(selection, "part", chosen, count + 1, label)
    if chosen > count:
        return closing, parts
    return {
        key: slots[len(slots) // count * (chosen - 1) : len(slots) // count * chosen]
        for key, slots in rounds.items()
        if len(slots) >= count
    }, parts


def _joint(slots: Sequence[Slot], following: Sequence[Slot]) -> str:
    if not following:
        return "none"
    return "merge" if len(following) < len(slots) else "straight"


def _is_pending(slot: Slot) -> bool:
    is_contest = not any(side.empty for side in slot.sides)
    return is_contest and not (slot.meeting and slot.meeting.finished)


def _box(
    tournament: Tournament, slot: Slot, match: MatchRow | None, entrants: Mapping[int, Entrant]
) -> Box:
    top, bottom = slot.sides
    if match:
        box = box_of(match, entrants)
        return replace(box, lines=box.lines[::-1]) if top.empty else box

    def line(side: Side) -> Line:
        if side.entrant is not None:
            return Line(entrants[side.entrant])
        if side.empty:
            return Line(placeholder=gettext("Bye"))
        if side.source is None or slot.if_needed:
            return Line()
        # Name only a source to which no line leads.
        place, takes = side.source
        source = {"round": round_title(tournament, place.section, place.round)}
        if takes == "loser":
            return Line(placeholder=gettext("%(round)s: loser") % source)
        if place.section == "lower" and slot.section == "final":
            return Line(placeholder=gettext("%(round)s: winner") % source)
        return Line()

    return Box(
        key=place_key(slot.place),
        lines=(line(top), line(bottom)),
        stage=("waiting", "bye", "void")[top.empty + bottom.empty],
        note=gettext("if needed") if slot.if_needed else "",
    )
