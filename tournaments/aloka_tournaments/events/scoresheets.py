"""The standings of a large round robin, from a packed sheet and the few matches after it."""

import copy
from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from aloka_tournaments.events.format_values import field_of, meetings_by_id
from aloka_tournaments.events.score_grid import ScoreGrid
from aloka_tournaments.formats import FORMATS, Field, Standing
from aloka_tournaments.formats.groups import rank_across_groups
from aloka_tournaments.formats.round_robin import RoundRobin, rank_round_robin
from aloka_tournaments.models import Match, Scoresheet, Tournament
from aloka_tournaments.models.ordering import by_id_within

MATCHES_BEFORE_A_SHEET = 2000
"""So many are read in about 10 ms, and a sheet of 1,024 entrants is written in 50."""
MOST_ADDED_AT_ONCE = 20_000
MOST_GAPS = 5000


def standings(tournament: Tournament, field: Field) -> list[Standing] | None:
    """None for a tournament that has no sheet."""
    if not _may_have_sheet(tournament) or not (sheet := _valid_sheet(tournament, field)):
        return None
    grid = ScoreGrid(field.size, bytes(sheet.grid))
    matches = tournament.shown_matches
    for rows in (matches.filter(pk__in=sheet.gaps), matches.filter(pk__gt=sheet.last_match)):
        for meeting in meetings_by_id(rows).values():
            grid.add(meeting)
    grid.strike_out(field.withdrawn)
    return rank_across_groups(field, rank_round_robin(field, *grid.add_up()))


def under_way() -> Iterator[Tournament]:
    """Those that are large enough to have a sheet."""
    statuses = (Tournament.Status.RUNNING, Tournament.Status.PAUSED)
    large = Tournament.objects.filter(
        status__in=statuses, matches_planned__gt=MATCHES_BEFORE_A_SHEET
    )
    return filter(_may_have_sheet, large)


def catch_up(tournament: Tournament) -> bool:
    """Add some matches to its sheet, if many are missing. Returns whether it did."""
    views = [False, True] if tournament.hidden else [False]
    return sum(_extend(tournament, shows_hidden) for shows_hidden in views) > 0


def forget(tournament: Tournament) -> None:
    """Call it, with the tournament locked, if the result of a finished match changes."""
    tournament.scoresheets.all().delete()


def _may_have_sheet(tournament: Tournament) -> bool:
    is_large = tournament.matches_planned > MATCHES_BEFORE_A_SHEET
    return is_large and isinstance(FORMATS[tournament.format], RoundRobin)


def _valid_sheet(tournament: Tournament, field: Field, *unread: str) -> Scoresheet | None:
    sheets = tournament.scoresheets.filter(shows_hidden=tournament.shows_hidden)
    sheet = sheets.defer(*unread).first()
    return sheet if sheet and field.withdrawn.issuperset(sheet.withdrawn) else None


def _after(tournament: Tournament, last_match: int) -> QuerySet[Match]:
    matches = by_id_within(Match.objects.all(), "tournament_id", tournament.pk)
    return matches.filter(pk__gt=last_match)


def _is_behind(tournament: Tournament) -> bool:
    """Whether many matches have a result to show and are not on its sheet."""
    sheet = _valid_sheet(tournament, field_of(tournament), "grid") or Scoresheet()
    ahead = _after(tournament, sheet.last_match)[: MATCHES_BEFORE_A_SHEET + MOST_GAPS]
    shown = tournament.shown_matches.filter(state=Match.State.DONE)
    done = shown.filter(pk__in=ahead.values("pk")).count()
    if len(sheet.gaps) >= MOST_GAPS:
        done = 0
    return done + shown.filter(pk__in=sheet.gaps).count() >= MATCHES_BEFORE_A_SHEET


def _extend(tournament: Tournament, shows_hidden: bool) -> bool:
    view = copy.copy(tournament)
    view.shows_hidden = shows_hidden
    if not _is_behind(view):
        return False
    with transaction.atomic():
        # Under this lock nobody adds a match, or changes a finished one.
        Tournament.objects.select_for_update(no_key=True).only("pk").get(pk=view.pk)
        field = field_of(view)
        sheet = _valid_sheet(view, field) or Scoresheet(tournament=view, shows_hidden=shows_hidden)
        ids = list(_after(view, sheet.last_match).values_list("pk", flat=True)[:MOST_ADDED_AT_ONCE])
        done = view.shown_matches.filter(state=Match.State.DONE)
        meetings = meetings_by_id(done.filter(pk__in=sheet.gaps))
        if ids:
            meetings |= meetings_by_id(done.filter(pk__range=(ids[0], ids[-1])))

        grid = ScoreGrid(field.size, bytes(sheet.grid))
        gaps: list[int] = []
        for pk in sheet.gaps + ids:
            if pk in meetings:
                grid.add(meetings[pk])
            elif len(gaps) < MOST_GAPS:
                gaps.append(pk)
            else:
                break
            sheet.last_match = max(sheet.last_match, pk)
        sheet.grid, sheet.gaps, sheet.withdrawn = grid.pack(), gaps, sorted(field.withdrawn)
        view.scoresheets.filter(shows_hidden=shows_hidden).exclude(pk=sheet.pk).delete()
        sheet.save()
    return True
