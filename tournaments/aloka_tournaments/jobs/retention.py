"""Drops what is kept only for a while. Games and ratings are kept for ever."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from aloka_tournaments import hourly_limits
from aloka_tournaments.analysis import requests
from aloka_tournaments.bots import stored_sources
from aloka_tournaments.comparisons import jobs as comparisons
from aloka_tournaments.editor import runs
from aloka_tournaments.mail import outbox
from aloka_tournaments.models import Fault, GameLog, HumanGame, Pulse, RefusedUpload, Worker
from aloka_tournaments.notifications import announcing

_BATCH = 500
_BATCHES = 200


def drop_old_rows() -> None:
    now = timezone.now()
    cutoff = now - timedelta(days=settings.ALOKA_KEEP_LOGS_DAYS)
    _drop_logs(cutoff)
    Fault.objects.filter(at__lt=cutoff).delete()
    HumanGame.objects.filter(created_at__lt=cutoff).delete()
    Worker.objects.filter(seen_at__lt=now - timedelta(hours=1)).delete()
    Pulse.objects.filter(minute__lt=now - timedelta(days=1)).delete()
    RefusedUpload.objects.filter(at__lt=now - hourly_limits.PERIOD).delete()
    requests.drop_old_requests()
    outbox.drop_old_mail()
    announcing.drop_old_news()
    runs.drop_old_runs()
    comparisons.drop_old_fingerprints()
    stored_sources.drop_unused_sources()


def _drop_logs(cutoff: datetime) -> None:
    """From the oldest on, a few at a time, so that no result waits long for the database."""
    for _batch in range(_BATCHES):
        oldest = GameLog.objects.order_by("pk").values_list("pk", "game__played_at")[:_BATCH]
        expired = [pk for pk, played_at in oldest if played_at < cutoff]
        if not expired:
            return
        GameLog.objects.filter(pk__in=expired).delete()
