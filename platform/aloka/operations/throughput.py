"""Games stored in each minute of the last hour, from the scheduler's pulses."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from aloka_tournaments.models import Pulse

MINUTES = 60


class Minute(NamedTuple):
    ago: int
    games: int


def last_hour(games_now: int) -> list[Minute]:
    """Oldest first. The last is the minute that has begun."""
    this_minute = timezone.now().replace(second=0, microsecond=0)
    pulses = Pulse.objects.filter(minute__gt=this_minute - timedelta(minutes=MINUTES))
    totals = dict(pulses.values_list("minute", "games"))
    minutes, later_total = [], games_now
    for ago in range(MINUTES):
        total = totals.get(this_minute - timedelta(minutes=ago), later_total)
        minutes.append(Minute(ago, max(later_total - total, 0)))
        later_total = total
    return minutes[::-1]
