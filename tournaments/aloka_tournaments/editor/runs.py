"""Trying a draft in one game. A person has one run at a time, so runs take turns by user."""

import secrets
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_engines.records import GameRecord
from aloka_sandbox.uploads import Upload
from aloka_tournaments import input_checks
from aloka_tournaments.arena.limits import max_run_seconds
from aloka_tournaments.bots import stored_sources, uploads
from aloka_tournaments.editor import run_queue
from aloka_tournaments.hourly_limits import PERIOD, check_hourly
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.jobs.turns import UNCLAIMED
from aloka_tournaments.matches import live_positions
from aloka_tournaments.matches.challenges import check_playable
from aloka_tournaments.matches.drafts import new_seed
from aloka_tournaments.models import Run, Version
from aloka_tournaments.orders.running_draft import RunOutcome
from aloka_tournaments.orders.workshop import BotSource
from aloka_tournaments.refusals import RefusedError

_SEEDS = range(2**31)
_KEEP_FINISHED = timedelta(days=1)


@dataclass(frozen=True)
class RunProgress:
    status: Literal["waiting", "building", "playing", "finished", "failed", "stopped"]
    queue_position: int | None = None
    build_log: str = ""
    record: GameRecord | None = None
    logs: list[str] = field(default_factory=list)
    """The draft's standard error, for each move of the record."""
    advice: str = ""
    notice: str = ""
    """Why it waits, or why it has no result."""


def start_run(
    owner_id: int,
    upload: Upload,
    ruleset: str,
    opponent: Version,
    *,
    seat: str | None = None,
    seed: int | None = None,
    exempt: bool = False,
) -> Run:
    """It replaces the owner's unfinished run. The same seat and seed give the same game again."""
    run = Run(
        owner_id=owner_id,
        ruleset=input_checks.clean_ruleset(ruleset),
        opponent=opponent,
        seat=seat or secrets.choice("SN"),
        seed=new_seed() if seed is None else seed,
    )
    _check_terms(run)
    own = Run.objects.filter(owner=owner_id)
    if not exempt:
        reached = _("You have reached the limit of %(limit)d runs an hour.")
        check_hourly(own, settings.ALOKA_MAX_RUNS_PER_HOUR, reached)
    _take_source(run, upload)
    with transaction.atomic():
        get_user_model().objects.select_for_update(no_key=True).get(pk=owner_id)
        waiting = own.filter(state__in=UNCLAIMED).values_list("waiting_since", flat=True)
        run.waiting_since = waiting.first() or timezone.now()
        run_queue.cancel(own)
        run.save(force_insert=True)
    run_queue.dispatch(workers.capacity())
    return run


def stop_run(run: Run) -> None:
    run_queue.cancel(Run.objects.filter(pk=run.pk))
    run.refresh_from_db()
    run_queue.dispatch(workers.capacity())


def progress(run: Run) -> RunProgress:
    if run.outcome is not None:
        return _ended(RunOutcome(**run.outcome))
    if run.state not in (Run.State.RUNNING, Run.State.CANCELLED):
        return _waiting(run)
    is_stopped, live = run.state == Run.State.CANCELLED, live_positions.live_game(run.pk)
    if live is None:
        return RunProgress("stopped" if is_stopped else "building")
    record = GameRecord.from_dict(live["record"])
    return RunProgress("stopped" if is_stopped else "playing", record=record, logs=live["logs"])


def drop_old_runs() -> None:
    """A draft's file is erased after an hour, so a run cannot wait for longer."""
    now = timezone.now()
    run_queue.cancel(Run.objects.filter(created_at__lt=now - PERIOD))
    Run.objects.filter(created_at__lt=now - _KEEP_FINISHED).delete()


def _check_terms(run: Run) -> None:
    check_playable(run.opponent)
    if run.opponent.bot.ruleset != run.ruleset:
        raise RefusedError(_("The two bots play different rulesets."), "opponent")
    if run.seat not in ("S", "N"):
        raise RefusedError(_("Choose South or North."), "seat")
    if run.seed not in _SEEDS:
        message = _("The seed must be a whole number from 0 to %(most)d.")
        raise RefusedError(message % {"most": _SEEDS[-1]}, "seed")


def _take_source(run: Run, upload: Upload) -> None:
    found = uploads.inspect_upload(upload, run.ruleset)
    if found.status == Version.Status.FAILED:
        run.state, run.outcome = Run.State.DONE, asdict(RunOutcome(found.log))
        return
    stored_sources.store_source(upload.content)
    run.source = asdict(BotSource.of(_("Your draft"), upload))
    run.language, run.extra_needs = found.language, found.extra_needs
    run.queue = kind_of(Run).queue_for(found.needs, run.opponent.needs)


def _waiting(run: Run) -> RunProgress:
    capacity = workers.capacity()
    if run.queue not in capacity.queues:
        notice = _("No worker can run these two bots at present. The run starts when one can.")
        return RunProgress("waiting", notice=notice)
    if run.attempts:
        notice = _("The site had a fault, which is not your bot’s. It will try again.")
        return RunProgress("waiting", notice=notice)
    return RunProgress("waiting", run_queue.position(run, capacity))


def _ended(outcome: RunOutcome) -> RunProgress:
    if not outcome.is_built:
        return RunProgress("failed", build_log=outcome.build_log)
    record = GameRecord.from_dict(outcome.record) if outcome.record else None
    notice = ""
    if not (record and record.result):
        notice = _("The game was cut short, since a run may take only %(seconds)d s.")
        notice %= {"seconds": max_run_seconds()}
    return RunProgress(
        "finished", None, outcome.build_log, record, outcome.logs, outcome.advice, notice
    )
