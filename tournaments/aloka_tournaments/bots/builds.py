"""The job of a new version: its order, and what follows when it has passed or failed."""

import logging
from dataclasses import asdict, replace

from django.db import transaction
from django.db.models import QuerySet

from aloka_sandbox.languages.build_tools import BUILD_TOOLS
from aloka_sandbox.libraries.locked import need_of
from aloka_sandbox.uploads import Plan
from aloka_tournaments.arena.limits import trial_time_control
from aloka_tournaments.bots import build_queue, managing
from aloka_tournaments.bots.stored_sources import source_of
from aloka_tournaments.events.entrants import deadlines
from aloka_tournaments.events.revisions import raise_revisions_showing
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.models import Version
from aloka_tournaments.notifications import of_bots
from aloka_tournaments.orders.building import BuildOrder, BuildOutcome
from aloka_tournaments.stored_text import storable

logger = logging.getLogger(__name__)


def draw_up(claim: Claim[Version]) -> BuildOrder:
    version = claim.job
    bot = replace(source_of(version), plan=None, is_from_1_0=False)
    if version.is_language_guessed:
        bot = replace(bot, language=None)
    return BuildOrder(bot, version.bot.ruleset, trial_time_control())


def store(claim: Claim[Version], outcome: BuildOutcome) -> None:
    version, passed = claim.job, outcome.passed
    status = Version.Status.READY if passed else Version.Status.FAILED
    log = storable("\n\n".join(filter(None, [outcome.build_log, outcome.trial_log])))
    fields: dict[str, object] = {"status": status, "log": log, "dialect": outcome.dialect or ""}
    if passed and outcome.plan:
        fields |= {
            "plan": asdict(outcome.plan),
            "language": outcome.plan.language,
            "extra_needs": _extra_needs(outcome.plan),
            "conditions": outcome.conditions,
            "notice": storable(outcome.notice),
        }
    with transaction.atomic():
        bot = managing.lock_bot(version.bot_id)
        claim.settle(Version.State.DONE, **fields)
        takes_over = passed and not version.is_candidate
        # Two uploads may finish in either order.
        if takes_over and bot.active_version and bot.active_version.number > version.number:
            deadlines.admit_overtaken(version, bot.active_version)
        elif takes_over:
            managing.activate(version, as_of_upload=True)
            deadlines.replace_older(version)
        if not passed:
            of_bots.build_failed(version)
    if not passed and not version.is_candidate:
        raise_revisions_showing(bot)
    build_queue.dispatch(workers.capacity())
    logger.info("Built", extra={"version": version.pk, "status": status.value})


def _extra_needs(plan: Plan) -> str:
    needs = {need_of(plan.language, library) for library in plan.libraries}
    return "+".join(sorted(needs | ({plan.build} & BUILD_TOOLS.keys())))


def in_hand() -> QuerySet[Version]:
    return Version.objects.filter(state__in=Version.UNFINISHED)
