"""Keeps the stored ratings equal to a fit of the tallies."""

import math
import time
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from aloka_tournaments.bots import house
from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.ladder import counting, history, planning, recounting
from aloka_tournaments.ladder.scales import bots_on
from aloka_tournaments.models import Rating, RatingPoint, Refit, Scale, Tally, Version
from aloka_tournaments.models.scale_names import split_scale
from aloka_tournaments.orders.fitting import FitOrder, FitOutcome, fit_and_pair

if TYPE_CHECKING:
    from aloka_tournaments.ratings.fit import Estimate

_LEAST_REST_SECONDS = 0.5
_REST_FOR_EACH_SECOND_OF_WORK = 3
_SMALLEST_CHANGE = 0.001
# Then the other scales get their turn.
_RECOUNT_SECONDS = 5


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
    tallies = Tally.objects.filter(ruleset=scale)
    rows = tallies.values_list("south", "north", "south_wins", "draws", "north_wins", "repeats")
    return FitOrder(
        row.revision, list(rows), house.anchor_id(split_scale(scale)[0]), planning.request(scale)
    )


def _store_fit(scale: str, outcome: FitOutcome, started: float) -> None:
    ratings, points, unrated = _changes(scale, outcome.estimates)
    planned = planning.draft_matches(scale, outcome.pairings)
    rest = max(_LEAST_REST_SECONDS, _REST_FOR_EACH_SECOND_OF_WORK * (time.monotonic() - started))
    with transaction.atomic():
        # A slower refit of older results must not overwrite this one, nor this a newer.
        newest = Scale.objects.filter(ruleset=scale, rated_revision__lt=outcome.revision)
        if not newest.update(
            rated_revision=outcome.revision,
            first_move_elo=outcome.first_move,
            due_at=queues.after(min(rest, 5)),
        ):
            return
        Rating.objects.bulk_create(
            ratings,
            update_conflicts=True,
            unique_fields=["version"],
            update_fields=[
                "elo",
                "margin",
                "games",
                "is_provisional",
                "is_cut_off",
                "charted_games",
            ],
        )
        Rating.objects.filter(pk__in=unrated).delete()
        RatingPoint.objects.bulk_create(points)
        planning.replace_waiting(scale, planned)


def _changes(
    scale: str, estimates: "dict[int, Estimate]"
) -> tuple[list[Rating], list[RatingPoint], set[int]]:
    """New ratings, new points of their charts, and the versions left with no rated game."""
    if split_scale(scale)[1]:
        own = Version.objects.filter(bot__in=bots_on(scale)).values_list("pk", flat=True)
        estimates = {version: estimates[version] for version in own if version in estimates}
    stored = {rating.pk: rating for rating in Rating.objects.filter(ruleset=scale)}
    ratings, points = [], []
    for version, new in estimates.items():
        old = stored.get(version)
        if old and _is_unchanged(old, new):
            continue
        figures = {"elo": new.elo, "margin": new.margin, "games": new.games}
        charted = old.charted_games if old else 0
        if history.is_point_due(new.games, charted):
            charted = new.games
            points.append(RatingPoint(version_id=version, **figures))
        ratings.append(
            Rating(
                version_id=version,
                ruleset=scale,
                is_provisional=new.provisional,
                is_cut_off=new.cut_off,
                charted_games=charted,
                **figures,
            )
        )
    return ratings, points, stored.keys() - estimates.keys()


def _is_unchanged(old: Rating, new: "Estimate") -> bool:
    return (
        (old.games, old.is_cut_off, old.is_provisional) == (new.games, new.cut_off, new.provisional)
        and abs(old.elo - new.elo) < _SMALLEST_CHANGE
        and abs(old.margin - new.margin) < _SMALLEST_CHANGE
    )
