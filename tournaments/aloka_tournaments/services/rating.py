"""Keeps the stored ratings equal to a fit of the tallies."""

import time
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Now

from aloka_tournaments.models import Rating, RatingPoint, Scale, Tally
from aloka_tournaments.services import house, jobs, ladder, queues

if TYPE_CHECKING:
    from aloka_tournaments.ratings.fit import Estimate

TASK = "aloka.rate"

_LOST_AFTER_SECONDS = 15
_LEAST_REST_SECONDS = 0.5
_REST_FOR_EACH_SECOND_OF_WORK = 3
_SMALLEST_CHANGE = 0.001
# A history grows with the logarithm of the games, and so stays a few hundred points.
_GROWTH_BETWEEN_POINTS = 1.05


def request_refits() -> None:
    is_due = Q(due_at=None) | Q(due_at__lt=Now())
    stale = Scale.objects.filter(is_due, revision__gt=F("rated_revision"))
    for ruleset in stale.values_list("ruleset", flat=True):
        if stale.filter(ruleset=ruleset).update(due_at=jobs.after(_LOST_AFTER_SECONDS)):
            jobs.send(TASK, queues.SHORT, ruleset)


def refit(ruleset: str) -> None:
    """Rate the whole history, then plan the ladder. Does nothing if nothing has changed."""
    # numpy and scipy would double the memory of the processes that never fit.
    from aloka_tournaments.ratings.fit import fit_ratings

    started = time.monotonic()
    scale = Scale.objects.filter(ruleset=ruleset, revision__gt=F("rated_revision")).first()
    if scale is None:
        return
    tallies = Tally.objects.filter(ruleset=ruleset)
    rows = list(
        tallies.values_list("south", "north", "south_wins", "draws", "north_wins", "repeats")
    )
    fit = fit_ratings([row[:5] for row in rows], anchor=house.anchor_id(ruleset))
    ratings, points = _changes(ruleset, fit.estimates)
    encounters = [(south, north, sum(counts), counts[-1]) for south, north, *counts in rows]
    pairings = ladder.choose(ruleset, fit.estimates, encounters)

    rest = max(_LEAST_REST_SECONDS, _REST_FOR_EACH_SECOND_OF_WORK * (time.monotonic() - started))
    with transaction.atomic():
        # A slower refit of older results must not overwrite this one, nor this a newer.
        newest = Scale.objects.filter(ruleset=ruleset, rated_revision__lt=scale.revision)
        if not newest.update(
            rated_revision=scale.revision,
            first_move_elo=fit.first_move,
            due_at=jobs.after(min(rest, 5)),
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
        RatingPoint.objects.bulk_create(points)
        ladder.replace_waiting(ruleset, pairings)


def _changes(
    ruleset: str, estimates: "dict[int, Estimate]"
) -> tuple[list[Rating], list[RatingPoint]]:
    stored = {rating.pk: rating for rating in Rating.objects.filter(ruleset=ruleset)}
    ratings, points = [], []
    for version, new in estimates.items():
        old = stored.get(version)
        if old and _is_unchanged(old, new):
            continue
        figures = {"elo": new.elo, "margin": new.margin, "games": new.games}
        charted = old.charted_games if old else 0
        if new.games >= charted * _GROWTH_BETWEEN_POINTS:
            charted = new.games
            points.append(RatingPoint(version_id=version, **figures))
        ratings.append(
            Rating(
                version_id=version,
                ruleset=ruleset,
                is_provisional=new.provisional,
                is_cut_off=new.cut_off,
                charted_games=charted,
                **figures,
            )
        )
    return ratings, points


def _is_unchanged(old: Rating, new: "Estimate") -> bool:
    return (
        (old.games, old.is_cut_off, old.is_provisional) == (new.games, new.cut_off, new.provisional)
        and abs(old.elo - new.elo) < _SMALLEST_CHANGE
        and abs(old.margin - new.margin) < _SMALLEST_CHANGE
    )
