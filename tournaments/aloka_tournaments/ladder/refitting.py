"""Keeps the stored ratings equal to a fit of the tallies."""

import math
import time
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Now
from django.utils import timezone

from aloka_tournaments.bots import house
from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.ladder import counting, history, planning, recounting
from aloka_tournaments.ladder.scales import bots_on
from aloka_tournaments.matches import batches
from aloka_tournaments.models import Rating, RatingPoint, Refit, Scale, Tally, Version
from aloka_tournaments.models.rows import for_each_row
from aloka_tournaments.models.scale_names import split_scale
from aloka_tournaments.orders.fitting import FitOrder, FitOutcome, fit_and_pair

if TYPE_CHECKING:
    from aloka_tournaments.ratings.fit import Estimate
    from aloka_tournaments.ratings.results import Integers, Rows

TALLIES_AT_ONCE = 50_000
RATINGS_AT_ONCE = 1000
LARGE_FIELD = 5000

_LEAST_REST_SECONDS = 0.5
_LEAST_REST_OF_A_LARGE_SITE = 2
_LONG_REST_SECONDS = 5
# Then the other scales get their turn.
_RECOUNT_SECONDS = 5


class _Stored(NamedTuple):
    elo: float
    margin: float
    games: int
    is_provisional: bool
    is_cut_off: bool
    charted_games: int


class _Change(NamedTuple):
    version: int
    new: "Estimate | None"
    """None for a version that is left with no rated game."""
    charted_games: int


_SET_RATING = (
    f"INSERT INTO {{table}} (version_id, ruleset, {', '.join(_Stored._fields)}) "
    "VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT (version_id) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in _Stored._fields)
)
_ADD_POINT = "INSERT INTO {table} (version_id, at, elo, margin, games) VALUES (%s, %s, %s, %s, %s)"


def due_scales() -> list[str]:
    return list(_stale().exclude(due_at__gt=Now()).values_list("ruleset", flat=True))


def request_refit(scale: str) -> None:
    queue = kind_of(Refit).queue_for()
    job, _created = Refit.objects.get_or_create(ruleset=scale, defaults={"queue": queue})
    if job.state == Refit.State.WAITING:
        queues.enqueue(job)


def refit(scale: str) -> None:
    """In this process, with no worker. Does nothing if nothing has changed."""
    started = time.monotonic()
    if order := _order_for(scale, math.inf):
        _store_fit(scale, fit_and_pair(order), started)


def draw_up(claim: Claim[Refit]) -> FitOrder | None:
    order = _order_for(claim.job.ruleset, _RECOUNT_SECONDS)
    if order is None:
        claim.settle(Refit.State.WAITING)
    return order


def store(claim: Claim[Refit], outcome: FitOutcome) -> None:
    # A fit is right whoever holds the claim, so it needs no transaction in common with it.
    _store_fit(claim.job.ruleset, outcome, claim.started)
    claim.settle(Refit.State.WAITING)


def in_hand() -> QuerySet[Refit]:
    return Refit.objects.filter(state__in=Refit.BEGUN)


def _stale() -> QuerySet[Scale]:
    return Scale.objects.filter(revision__gt=F("rated_revision"))


def _order_for(scale: str, recount_seconds: float) -> FitOrder | None:
    counting.catch_up(scale, recount_seconds)
    recounting.catch_up(scale, recount_seconds)
    row = _stale().filter(ruleset=scale).first()
    # In this order: a change that is not seen here leaves the scale stale after this fit.
    if row is None or recounting.pending(scale).exists():
        return None
    anchor = house.anchor_id(split_scale(scale)[0])
    return FitOrder(row.revision, _read_tallies(scale), anchor, planning.request(scale))


def _read_tallies(scale: str) -> "Rows":
    """A part at a time: as Python's tuples, three million would take a gigabyte."""
    import numpy as np  # It would double the memory of the processes that never fit.

    columns = ("pk", "south", "north", "south_wins", "draws", "north_wins", "repeats")
    rows = Tally.objects.filter(ruleset=scale).order_by("pk").values_list(*columns)
    parts: list[Integers] = []
    while not parts or len(parts[-1]) == TALLIES_AT_ONCE:
        after = int(parts[-1][-1, 0]) if parts else 0
        numbers = chain.from_iterable(rows.filter(pk__gt=after)[:TALLIES_AT_ONCE])
        parts.append(np.fromiter(numbers, np.int64).reshape(-1, len(columns)))
    return np.concatenate([part[:, 1:] for part in parts])


def _store_fit(scale: str, outcome: FitOutcome, started: float) -> None:
    """In short transactions, since counting new games waits for the scale's row."""
    changes = _changes(scale, outcome.estimates)
    first, *others = [
        changes[start : start + RATINGS_AT_ONCE]
        for start in range(0, len(changes) or 1, RATINGS_AT_ONCE)
    ]
    planned = planning.draft_matches(scale, outcome.pairings)
    row, due_at = Scale.objects.filter(ruleset=scale), _next_due(started)
    with transaction.atomic():
        # A slower refit of older results must not overwrite this one, nor this a newer.
        if not row.filter(rated_revision__lt=outcome.revision).update(
            rated_revision=outcome.revision,
            # It stays stale until the last batch, in case this process dies before that.
            revision=F("revision") + int(bool(others)),
            first_move_elo=outcome.first_move,
            due_at=due_at,
        ):
            return
        _write(scale, first)
        planning.replace_waiting(scale, planned)
    for number, batch in enumerate(others, 1):
        with transaction.atomic():
            rated_revision = outcome.revision + (number == len(others))
            still_ours = row.filter(rated_revision=outcome.revision)
            if not still_ours.update(rated_revision=rated_revision, due_at=_next_due(started)):
                return
            _write(scale, batch)


def _next_due(started: float) -> Combinable:
    """Refits take a quarter of one process's time. Long ones take half, or they would be rare."""
    worked = time.monotonic() - started
    is_large = batches.is_large(batches.recent_capacity())
    least = _LEAST_REST_OF_A_LARGE_SITE if is_large else _LEAST_REST_SECONDS
    return queues.after(max(least, min(3 * worked, _LONG_REST_SECONDS), worked))


def _changes(scale: str, estimates: "dict[int, Estimate]") -> list[_Change]:
    if split_scale(scale)[1]:
        own = Version.objects.filter(bot__in=bots_on(scale)).values_list("pk", flat=True)
        estimates = {version: estimates[version] for version in own if version in estimates}
    rows = Rating.objects.filter(ruleset=scale).values_list("pk", *_Stored._fields)
    stored = {row[0]: _Stored._make(row[1:]) for row in rows}
    is_large = len(estimates) > LARGE_FIELD
    changes = [_Change(version, None, 0) for version in stored.keys() - estimates.keys()]
    for version, new in estimates.items():
        old = stored.get(version)
        if not (old and _is_unchanged(old, new, is_large)):
            changes.append(_Change(version, new, old.charted_games if old else 0))
    return changes


def _is_unchanged(old: _Stored, new: "Estimate", is_large: bool) -> bool:
    """Any game moves every rating a little, and in a large field that is too much to write."""
    elo, margin = (0.05, new.margin / 100) if is_large else (0.001, 0.001)
    return (
        (old.games, old.is_cut_off, old.is_provisional) == (new.games, new.cut_off, new.provisional)
        and abs(old.elo - new.elo) < elo
        and abs(old.margin - new.margin) < margin
    )


def _write(scale: str, changes: list[_Change]) -> None:
    ratings, points = [], []
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    for version, new, charted in changes:
        if new is None:
            continue
        if history.is_point_due(new.games, charted):
            charted = new.games
            points.append((version, now, new.elo, new.margin, new.games))
        stored = _Stored(new.elo, new.margin, new.games, new.provisional, new.cut_off, charted)
        ratings.append((version, scale, *stored))
    for_each_row(_SET_RATING, Rating, ratings)
    for_each_row(_ADD_POINT, RatingPoint, points)
    Rating.objects.filter(pk__in=[each.version for each in changes if not each.new]).delete()
