"""What an owner does with a bot."""

from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.arena.bot_arguments import HOUSE_PREFIX
from aloka_tournaments.clubs import sharing
from aloka_tournaments.clubs.life_cycle import check_open
from aloka_tournaments.events.entrants import deadlines
from aloka_tournaments.events.revisions import raise_revisions_showing
from aloka_tournaments.ladder.scales import record_change
from aloka_tournaments.models import Bot, Version
from aloka_tournaments.models.bots import NAME_LENGTH, NOTE_LENGTH
from aloka_tournaments.moderation import hidden_names
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_description, clean_name, one_line


def clean_bot_name(text: str) -> str:
    name = clean_name(text, NAME_LENGTH)
    if name.lower().startswith(HOUSE_PREFIX):
        raise RefusedError(_("Names that start with “house:” are kept for the house bots."), "name")
    return name


def clean_note(text: str) -> str:
    """One line, since a note is often a commit's message, pasted or piped in."""
    note = one_line(text)
    if len(note) > NOTE_LENGTH:
        message = _("A note may have at most %(limit)d characters.")
        raise RefusedError(message % {"limit": NOTE_LENGTH}, "note")
    return note


def set_note(version: Version, text: str) -> None:
    check_open(version.bot.club)
    version.note = clean_note(text)
    Version.objects.filter(pk=version.pk, bot__is_deleted=False).update(note=version.note)


def lock_bot(bot_id: int) -> Bot:
    return Bot.objects.select_for_update(no_key=True).get(pk=bot_id)


def edit_bot(
    bot: Bot,
    *,
    name: str | None = None,
    description: str | None = None,
    is_source_open: bool | None = None,
) -> None:
    """Change what is given, and leave the rest."""
    check_open(bot.club)
    changes: dict[str, object] = {}
    old_name = Bot.objects.get(pk=bot.pk).name
    if name is not None:
        changes["name"] = clean_bot_name(name)
        hidden_names.check_new_name(bot, str(changes["name"]))
        teams = sharing.team_bots(bot).filter(ruleset=bot.ruleset).exclude(owner=bot.owner_id)
        if changes["name"] != bot.name and teams.filter(name=changes["name"]).exists():
            raise RefusedError(_("Your team already has a bot of that name for this game."), "name")
    if description is not None:
        changes["description"] = clean_description(description, 500)
    if is_source_open is not None:
        changes["is_source_open"] = is_source_open
    try:
        with transaction.atomic():
            Bot.objects.filter(pk=bot.pk).update(**changes)
    except IntegrityError:
        raise RefusedError(
            _("You already have a bot of that name for this game."), "name"
        ) from None
    bot.refresh_from_db()
    if name is not None:
        hidden_names.replace_stand_in(bot, old_name)
        raise_revisions_showing(bot)


@transaction.atomic
def activate(version: Version, *, as_of_upload: bool = False) -> None:
    """Make it the version that plays. For deadlines, `as_of_upload` dates the change back."""
    bot = lock_bot(version.bot_id)
    if not as_of_upload:  # A build that was under way may still end.
        check_open(bot.club)
    if not _is_ready(version):
        raise RefusedError(_("Only a version that is ready can be the active one."))
    if not bot.is_deleted:
        moment = version.created_at if as_of_upload else timezone.now()
        _make_active(bot, version, asked_at=moment, counts_from=moment)


@transaction.atomic
def promote(version: Version, *, asked_at: datetime) -> bool:
    """Make a test's winner active, unless its owner has chosen since `asked_at`. Says if it is.

    An upload that is still being built is a choice, and one that failed is not. Deadlines count
    the change from now. It locks the bot and then the scale, so do not call it with a scale held.
    """
    bot = lock_bot(version.bot_id)
    if bot.is_deleted or not _is_ready(version):
        return False
    coming = bot.versions.filter(status=Version.Status.BUILDING, is_candidate=False)
    is_overruled = bot.chosen_at is not None and bot.chosen_at > asked_at
    if is_overruled or coming.filter(created_at__gt=asked_at).exists():
        return bot.active_version_id == version.pk
    _make_active(bot, version, asked_at=asked_at, counts_from=timezone.now())
    return True


def _is_ready(version: Version) -> bool:
    # Read again under the bot's lock, since it may have just stopped building.
    return Version.objects.filter(pk=version.pk, status=Version.Status.READY).exists()


def _make_active(bot: Bot, version: Version, *, asked_at: datetime, counts_from: datetime) -> None:
    deadlines.keep_past_deadline(bot, counts_from)
    # The scale first. Changing a unique column locks the bot against new games that refer to it,
    # and a test that ends in a promotion stores those with the scale locked.
    record_change(bot.scale)
    chosen_at = max(asked_at, bot.chosen_at or asked_at)
    Bot.objects.filter(pk=bot.pk).update(active_version=version, chosen_at=chosen_at)
    candidate = Version.objects.filter(pk=version.pk, is_candidate=True)
    candidate.update(is_candidate=False, promoted_at=counts_from)
    transaction.on_commit(lambda: raise_revisions_showing(bot))


@transaction.atomic
def set_retired(bot: Bot, retired: bool) -> None:
    check_open(bot.club)
    bot.is_retired = retired
    bot.save(update_fields=["is_retired"])
    record_change(bot.scale)
