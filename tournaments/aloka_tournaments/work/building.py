"""Builds a new version and plays its trial game."""

import logging

from django.db import transaction

from aloka_sandbox.building import LanguageOffError
from aloka_sandbox.errors import BuildError, SandboxFaultError
from aloka_tournaments.models import Version
from aloka_tournaments.services import bots, entries, jobs, sources, stopping
from aloka_tournaments.services.stored_text import storable
from aloka_tournaments.work.contestants import own_arena

logger = logging.getLogger(__name__)


def build(version_id: str, ticket: str) -> None:
    with jobs.claiming(Version, version_id, ticket) as claim:
        if claim is None:
            return
        version = claim.job
        passed, log, dialect = _try_out(version)
        if not passed and stopping.requested():
            raise jobs.StoppingError  # What stops this worker may have hit the bot too.
        with transaction.atomic():
            status = Version.Status.READY if passed else Version.Status.FAILED
            bot = bots.lock_bot(version.bot_id)
            claim.settle(Version.State.DONE, status=status, log=storable(log), dialect=dialect)
            # Two uploads may finish in either order.
            if passed and bot.active_version and bot.active_version.number > version.number:
                entries.admit_overtaken(version, bot.active_version)
            elif passed:
                bots.activate(version, as_of_upload=True)
        logger.info("Built", extra={"version": version.pk, "status": status.value})


def _try_out(version: Version) -> tuple[bool, str, str]:
    arena, bot = own_arena(), version.bot
    try:
        contestant = arena.prepare(bot.name, sources.upload_of(version), bot.ruleset)
    except LanguageOffError as error:
        raise SandboxFaultError(str(error)) from error
    except (BuildError, ValueError) as error:
        return False, str(error), version.dialect
    trial = arena.trial(contestant, bot.ruleset)
    return trial.passed, f"{contestant.program.log}\n\n{trial.log}", trial.dialect
