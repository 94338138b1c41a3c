"""What the scheduler does all the time. It is safe to run from several places at once."""

from django.db import transaction

from aloka_tournaments.models import HumanGame, Match, Tournament, Version
from aloka_tournaments.services import jobs, matches, rating, running, workers


def sweep() -> None:
    capacity = workers.capacity()
    running.meet_deadlines()
    jobs.recover(Version, capacity.queues)
    jobs.recover(Match, capacity.queues)
    jobs.recover(HumanGame, capacity.queues)
    if not capacity.slots:
        return
    # Workers fill a window as they empty it. This is for those that grew as a worker joined.
    under_way = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    for pk in under_way.values_list("pk", flat=True):
        with transaction.atomic():
            for tournament in under_way.select_for_update(skip_locked=True, no_key=True).filter(
                pk=pk
            ):
                matches.dispatch_tournament(tournament, capacity)
    matches.dispatch_others(capacity)
    rating.request_refits()
