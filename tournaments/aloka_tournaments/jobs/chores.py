"""The jobs that no keyed worker may take, which the scheduler does when no other worker is live."""

from django.db.models import Q
from django.db.models.functions import Now

from aloka_tournaments.jobs import offers
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.jobs.running import run_job
from aloka_tournaments.models import Job


def run_due() -> int:
    """One of each kind, straight from the database. Gives their number."""
    if offers.is_database_worker_live():
        return 0
    done = 0
    for kind in (kind for kind in KINDS if not kind.is_portable):
        # After a fault, `due_at` ends the pause.
        is_due = Q(attempts=0) | Q(due_at__lt=Now())
        queued = kind.model._default_manager.filter(is_due, state=Job.State.QUEUED)
        for pk, ticket in queued.order_by("due_at").values_list("pk", "token")[:1]:
            run_job(kind, str(pk), ticket)
            done += 1
    return done
