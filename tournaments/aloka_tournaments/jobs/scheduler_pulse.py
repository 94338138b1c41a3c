"""The scheduler's sign of life, which is also the history of how fast games come."""

from django.db.models.functions import Now
from django.utils import timezone

from aloka_tournaments.jobs import queues
from aloka_tournaments.ladder import counting
from aloka_tournaments.models import Pulse

BEAT_SECONDS = 5
_SILENCE_SECONDS = 4 * BEAT_SECONDS


def beat() -> None:
    minute = timezone.now().replace(second=0, microsecond=0)
    if not Pulse.objects.filter(minute=minute).update(seen_at=Now()):
        pulse = Pulse(minute=minute, games=games_stored(), seen_at=Now())
        Pulse.objects.bulk_create([pulse], ignore_conflicts=True)


def is_scheduler_live() -> bool:
    return Pulse.objects.filter(seen_at__gt=queues.after(-_SILENCE_SECONDS)).exists()


def games_stored() -> int:
    return counting.games_by_scale().total()
