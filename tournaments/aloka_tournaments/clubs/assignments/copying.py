"""Copies a club's assignments for another year, as drafts."""

from datetime import timedelta
from functools import cache, partial

from django.db.models import Min
from django.utils import timezone

from aloka_tournaments.bots import managing
from aloka_tournaments.clubs import handing_over
from aloka_tournaments.clubs.assignments.terms import Terms, possible_opponents
from aloka_tournaments.models import Bot, Club, Version

# Whole weeks, so that a deadline keeps its day of the week.
_YEAR = timedelta(weeks=52)
_LAST_YEAR = 9997


def copy_assignments(club: Club, copy: Club, user_id: int) -> None:
    first = club.assignments.aggregate(first=Min("deadline"))["first"]
    if first is None:
        return
    shift = _YEAR * max((timezone.now() - first) // _YEAR + 1, 1)
    opponent_for = cache(partial(_opponent_in, copy, user_id))
    for original in club.assignments.order_by("pk"):
        columns = Terms.of(original).columns() | {"is_published": False}
        if original.deadline.year < _LAST_YEAR:
            columns["deadline"] += shift
        assignment = copy.assignments.create(**columns)
        for check in original.checks.all():
            assignment.checks.create(
                opponent=opponent_for(check.opponent_id) if check.opponent_id else None,
                games=check.games,
                pass_mark=check.pass_mark,
                points=check.points,
            )


def _opponent_in(copy: Club, user_id: int, version_id: int) -> Version | None:
    """A bot never leaves its private club. One of this person's own is made anew in the copy."""
    if version := possible_opponents(copy).filter(pk=version_id).first():
        return version
    own = Version.objects.filter(bot__owner=user_id, bot__is_deleted=False)
    version = own.filter(pk=version_id, status=Version.Status.READY).first()
    if version is None:
        return None
    name, ruleset = handing_over.free_name(version.bot, user_id), version.bot.ruleset
    version.bot = Bot.objects.create(owner_id=user_id, club=copy, name=name, ruleset=ruleset)
    version.pk, version.number, version.ladder_games, version.is_candidate = None, 1, 0, False
    version.save(force_insert=True)
    managing.activate(version)
    return version
