"""A tournament's rows as the plain values that its format reads."""

from typing import cast

from django.db.models import QuerySet

from aloka_tournaments.formats import FORMATS, OPTIONS, Field, FieldError, Meeting, Pairing, Slot
from aloka_tournaments.formats.values import Section
from aloka_tournaments.models import Entry, Match, Tournament
from aloka_tournaments.refusals import RefusedError, translated


def field_of(tournament: Tournament) -> Field:
    gone = tournament.entries.exclude(status=Entry.Status.ENTERED).exclude(seed=None)
    seeds = gone.values_list("seed", flat=True)
    return plan_field(tournament, tournament.size, frozenset(cast(list[int], seeds)))


def plan_field(tournament: Tournament, size: int, withdrawn: frozenset[int] = frozenset()) -> Field:
    options = {name: getattr(tournament, name) for name in OPTIONS}
    games, draw = tournament.games_per_match, tuple(tournament.draw)
    return Field(size, withdrawn=withdrawn, games_per_match=games, draw=draw, **options)


def check_field(tournament: Tournament, size: int) -> None:
    try:
        FORMATS[tournament.format].check(plan_field(tournament, size))
    except FieldError as error:
        raise RefusedError(translated(error), error.option or "entrants") from error


def pairing_of(match: Match) -> Pairing:
    assert match.first_seed is not None
    section = cast(Section, match.section)
    return Pairing(section, match.round, match.slot, match.first_seed, match.second_seed)


def meetings_of(tournament: Tournament, *, hidden: bool = False) -> list[Meeting]:
    """Only the pairing of the next matches needs the `hidden` ones."""
    matches = tournament.matches.all() if hidden else tournament.shown_matches
    return list(meetings_by_id(matches).values())


def meetings_by_id(matches: QuerySet[Match]) -> dict[int, Meeting]:
    rows = matches.values_list(
        *("pk", "section", "round", "slot", "first_seed", "second_seed"),
        *("state", "first_points", "second_points", "first", "winner"),
    )
    meetings = {}
    for pk, *place, state, first_points, second_points, first, winner in rows:
        pairing = Pairing._make(place)
        if state != Match.State.DONE:
            meetings[pk] = Meeting(pairing)
            continue
        seed = None if winner is None else pairing.first if winner == first else pairing.second
        meetings[pk] = Meeting(pairing, (first_points, second_points), seed)
    return meetings


def bracket_slots(tournament: Tournament) -> list[Slot]:
    """The boxes of a knockout's bracket. Their entrants are seeds."""
    if not tournament.size:
        return []
    field = field_of(tournament)
    if tournament.keeps_secrets and not tournament.shows_hidden:
        # An entrant who has left may have played before that, so no walkover is certain.
        field = plan_field(tournament, tournament.size)
    return FORMATS[tournament.format].slots(field, meetings_of(tournament))
