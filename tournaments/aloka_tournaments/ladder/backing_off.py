"""Slows the ladder while its games would only be starved, and so would not be rated."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from aloka_tournaments.models import Game

_REST = timedelta(minutes=1)


def cores_given_up() -> int:
    """One for each starved game, for a minute. The ladder's next games then test the machine.

    So one busy machine stops a small site's ladder, and only slows that of a large one.
    """
    return starved_games_in(_REST).count()


def starved_games_in(last: timedelta) -> QuerySet[Game]:
    return Game.objects.filter(starved=True, played_at__gt=timezone.now() - last)
