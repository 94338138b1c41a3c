"""The job of a run: its turn, its order and its outcome."""

from dataclasses import asdict, replace

from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from aloka_sandbox.limits import Limits
from aloka_tournaments.arena.limits import max_run_seconds, stored_time_control
from aloka_tournaments.bots.stored_sources import source_of
from aloka_tournaments.jobs import queues, workers
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.jobs.turns import Turns
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.ladder.time_controls import ladder_time
from aloka_tournaments.matches import live_positions
from aloka_tournaments.models import Run, Version
from aloka_tournaments.orders.running_draft import RunOrder, RunOutcome
from aloka_tournaments.orders.workshop import BotSource
from aloka_tournaments.stored_text import storable

_TURNS = Turns(Run, "waiting_since")


def dispatch(capacity: Capacity) -> None:
    """Runs share the builds' processes. Builds go first, but always leave room for one run."""
    if Run.objects.filter(state=Run.State.WAITING).exists():
        builds = Version.objects.filter(state__in=Version.IN_FLIGHT, queue__in=capacity.queues)
        lingering = Run.objects.filter(state=Run.State.CANCELLED, due_at__gt=Now())
        owners = list(lingering.values_list("owner", flat=True))
        window = max(1, capacity.slots - builds.count() - len(owners))
        _TURNS.dispatch(window, capacity, held_back=Q(owner__in=owners))


def position(run: Run, capacity: Capacity) -> int | None:
    return _TURNS.position(run, capacity)


def cancel(runs: QuerySet[Run]) -> None:
    """A build cannot be interrupted. The owner's next run waits until its worker has let go."""
    running = runs.filter(state=Run.State.RUNNING).values_list("pk", flat=True)
    building = [pk for pk in running if live_positions.live_game(pk) is None]
    cancelled = {"state": Run.State.CANCELLED, "token": ""}
    latest = queues.after(Limits.from_environment().build_seconds)
    runs.filter(pk__in=building, state=Run.State.RUNNING).update(**cancelled, due_at=latest)
    runs.filter(state__in=Run.UNFINISHED).update(**cancelled, due_at=None)


def draw_up(claim: Claim[Run]) -> RunOrder | None:
    """None, with the run stopped, if its opponent can no longer play."""
    run = claim.job
    opponent = Version.objects.select_related("bot").get(pk=run.opponent_id)
    if opponent.status != Version.Status.READY or opponent.bot.is_deleted:
        claim.settle(Run.State.CANCELLED)
        return None
    return RunOrder(
        BotSource(**run.source),
        source_of(opponent),
        run.ruleset,
        stored_time_control(ladder_time(run.ruleset)),
        run.seat,
        run.seed,
        max_run_seconds(),
    )


def store(claim: Claim[Run], outcome: RunOutcome) -> None:
    record = outcome.record and outcome.record | {"detail": storable(outcome.record["detail"])}
    outcome = replace(
        outcome,
        build_log=storable(outcome.build_log),
        record=record,
        logs=list(map(storable, outcome.logs)),
        advice=storable(outcome.advice),
    )
    claim.settle(Run.State.DONE, outcome=asdict(outcome))
    dispatch(workers.capacity())


def in_hand() -> QuerySet[Run]:
    return Run.objects.filter(state__in=Run.UNFINISHED)
