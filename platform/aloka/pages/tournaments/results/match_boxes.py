"""A match as every view draws it: a box of two lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext, pgettext

from aloka.pages.tournaments.entrants import Entrant
from aloka.templatetags.game_terms import points as points_text
from aloka_tournaments.formats import Place
from aloka_tournaments.models import Entry, Match


class MatchRow(NamedTuple):
    """The columns that a box needs. A page reads hundreds, and models are slow to make."""

    id: int
    section: str
    round: int
    slot: int
    state: str
    first_id: int | None
    second_id: int | None
    first_seed: int | None
    second_seed: int | None
    first_points: float
    second_points: float
    pairs_played: int
    winner_id: int | None
    is_walkover: bool
    is_hidden: bool

    @property
    def place(self) -> Place:
        return Place(self.section, self.round, self.slot)  # type: ignore[arg-type]

    @property
    def url(self) -> str:
        return f"/matches/{self.id}/"


@dataclass(frozen=True)
class Line:
    entrant: Entrant | None = None
    placeholder: str = ""
    points: str = ""
    outcome: str = ""
    """`won`, `drawn` or `lost`, once the match is over."""
    note: str = ""
    """Why it won, where the points do not say, or that it is disqualified."""


@dataclass(frozen=True)
class Box:
    key: str
    lines: tuple[Line, ...]
    stage: str = "waiting"
    url: str = ""
    note: str = ""


def match_rows(matches: QuerySet[Match]) -> list[MatchRow]:
    return [MatchRow(*row) for row in matches.values_list(*MatchRow._fields)]


def stage_of(match: Match | MatchRow) -> str:
    if match.state == Match.State.DONE:
        if match.first_id is None or match.second_id is None:
            return "bye"
        return "walkover" if match.is_walkover else "finished"
    if match.state in (Match.State.STALLED, Match.State.CANCELLED):
        return str(match.state)
    # Between two slices a match waits in the queue, and to a spectator it is still being played.
    resting = match.state == Match.State.QUEUED and match.pairs_played > 0
    return "playing" if resting or match.state == Match.State.RUNNING else "waiting"


def lines_of(match: MatchRow, entrants: Mapping[int, Entrant]) -> tuple[Line, Line]:
    def line(version: int | None, seed: int | None, points: float) -> Line:
        if seed is None:
            return Line(placeholder=gettext("Bye"))
        outcome = ""
        if match.state == Match.State.DONE:
            outcome = "won" if match.winner_id == version else "lost"
            if match.winner_id is None and not match.is_walkover:
                outcome = "drawn"
        scored = match.pairs_played or match.first_points or match.second_points
        return Line(
            entrants[seed],
            points=points_text(points) if scored else "",
            outcome=outcome,
            note=_winners_note(match, entrants[seed]) if outcome == "won" else "",
        )

    return (
        line(match.first_id, match.first_seed, match.first_points),
        line(match.second_id, match.second_seed, match.second_points),
    )


def box_of(match: MatchRow, entrants: Mapping[int, Entrant]) -> Box:
    stage = stage_of(match)
    return Box(
        key=place_key(match.place),
        lines=lines_of(match, entrants),
        stage=stage,
        url="" if stage == "bye" else match.url,
        note=_note(match, stage),
    )


def place_key(place: Place) -> str:
    return f"{place.section}-{place.round}-{place.slot}"


def _note(match: MatchRow, stage: str) -> str:
    if stage == "playing":
        return gettext("playing")
    if stage == "stalled":
        return gettext("held up")
    if match.is_hidden:
        return pgettext("a result that is not revealed", "hidden")
    # A winner's own line says so.
    return gettext("walkover") if stage == "walkover" and not match.winner_id else ""


def _winners_note(match: MatchRow, winner: Entrant) -> str:
    if winner.status == Entry.Status.DISQUALIFIED:
        return winner.status_label
    stage = stage_of(match)
    if stage == "walkover":
        return gettext("walkover")
    if stage == "finished" and match.first_points == match.second_points:
        return gettext("higher seed")
    return ""
