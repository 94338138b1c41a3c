"""From an uploaded file to a version that waits for its build."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from aloka_engines.dialects import DIALECTS
from aloka_sandbox.errors import BuildError, UploadRefusedError
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Upload, open_upload
from aloka_tournaments import input_checks
from aloka_tournaments.bots import build_queue, stored_sources, upload_limits
from aloka_tournaments.bots.destination import find_destination
from aloka_tournaments.bots.managing import clean_bot_name, clean_note
from aloka_tournaments.events.entrants import awaited_builds
from aloka_tournaments.jobs import offers, workers
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.models import Bot, Club, Version
from aloka_tournaments.moderation import hidden_names, required_sources
from aloka_tournaments.notifications import of_bots
from aloka_tournaments.refusals import RefusedError, translated
from aloka_tournaments.stored_text import storable


def upload_version(
    owner_id: int | None,
    name: str,
    ruleset: str,
    upload: Upload,
    *,
    exempt: bool = False,
    at: datetime | None = None,
    activate: bool = True,
    note: str = "",
    club: Club | None = None,
) -> Version:
    """Store the next version of a bot, which is made on first use. `exempt` lifts the quota.

    `at` is when the upload arrived, which is what a deadline counts. Without `activate` it is a
    candidate, even if it is the bot's first version.
    """
    with upload_limits.counting(owner_id, exempt=exempt):
        ruleset = input_checks.clean_ruleset(ruleset)
        name, note = clean_bot_name(name), clean_note(note)
        name = hidden_names.current_name(owner_id, ruleset, name)
        with transaction.atomic():  # So that nothing is stored for an upload that has no place.
            bot = find_destination(owner_id, name, ruleset, club)
        version = inspect_upload(upload, ruleset)
        if activate:
            required_sources.check_upload(bot, version)
    version.note, version.is_candidate = note, not activate
    version.digest = stored_sources.store_source(upload.content)
    with transaction.atomic():
        bot = find_destination(owner_id, name, ruleset, club)
        owner_id = bot.owner_id  # It may be a teammate.
        if activate:
            awaited_builds.begin_upload(owner_id, ruleset)
        bots = Bot.objects.select_for_update(no_key=True).filter(is_deleted=False)
        version.bot, _created = bots.get_or_create(
            {"club": bot.club}, owner_id=owner_id, ruleset=ruleset, name=name
        )
        if version.bot.club_id != bot.club_id:  # Another upload has just taken the name.
            find_destination(owner_id, name, ruleset, club)
        version.number = next_number(version.bot)
        version.build_round = build_queue.next_round(owner_id)
        version.save()
        if at and not awaited_builds.has_frozen_since(owner_id, at):
            version.created_at = at
            version.save(update_fields=["created_at"])
        if version.status == Version.Status.FAILED:
            of_bots.build_failed(version)
    build_queue.dispatch(workers.capacity())
    # If it was just sent, it would otherwise count itself as ahead of it in the queue.
    version.refresh_from_db(fields=["state"])
    return version


def next_number(bot: Bot) -> int:
    last: int = bot.versions.aggregate(last=Max("number", default=0))["last"]
    return last + 1


def inspect_upload(upload: Upload, ruleset: str) -> Version:
    version = Version(
        filename=storable(upload.filename)[-255:],
        size=len(upload.content),
        entry=storable(upload.entry or "")[:1024],
    )
    if upload.dialect:
        upload = replace(upload, dialect=input_checks.clean_dialect(upload.dialect, ruleset))
    try:
        contents = open_upload(upload, Limits.from_environment(), DIALECTS)
    except UploadRefusedError as error:
        raise RefusedError(storable(translated(error)), "file") from error
    except BuildError as error:
        version.status, version.state = Version.Status.FAILED, Version.State.DONE
        version.log = storable(str(error))
        return version

    plan = contents.plan
    if plan.dialect:
        input_checks.clean_dialect(plan.dialect, ruleset)
    offered = workers.toolchains()
    if offered and plan.language not in offered:
        raise RefusedError(
            _("This site cannot run %(language)s at present. It runs %(choices)s.")
            % {"language": plan.language, "choices": ", ".join(offered)},
            "file",
        )
    version.language = plan.language
    version.is_language_guessed = not upload.language
    version.dialect = upload.dialect or ""
    extra = offers.most_that_is_offered(plan.language, plan.build, contents.imports())
    version.extra_needs = "+".join(sorted(extra))
    version.queue = kind_of(Version).queue_for(version.needs)
    return version
