"""What an owner does with a bot."""

from django.contrib.auth import get_user_model
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.arena.sources import HOUSE_PREFIX
from aloka_tournaments.models import Bot, Entry, GameLog, HumanGame, Match, Version
from aloka_tournaments.models.bots import NAME_LENGTH
from aloka_tournaments.services import entries, matches, running, sources
from aloka_tournaments.services.errors import RefusedError
from aloka_tournaments.services.revisions import stir_scale
from aloka_tournaments.services.stored_text import clean_description, clean_name


def clean_bot_name(text: str) -> str:
    name = clean_name(text, NAME_LENGTH)
    if name.lower().startswith(HOUSE_PREFIX):
        raise RefusedError(_("Names that start with “house:” are kept for the house bots."), "name")
    return name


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
    changes: dict[str, object] = {}
    if name is not None:
        changes["name"] = clean_bot_name(name)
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
        entries.announce_entries(bot)


@transaction.atomic
def activate(version: Version, *, as_of_upload: bool = False) -> None:
    """Make it the version that plays. For deadlines, `as_of_upload` dates the change back."""
    if version.status != Version.Status.READY:
        raise RefusedError(_("Only a version that is ready can be the active one."))
    bot = lock_bot(version.bot_id)
    if bot.is_deleted:
        return
    entries.keep_past_deadline(bot, version.created_at if as_of_upload else timezone.now())
    # The scale first. Changing a unique column locks the bot against new games that refer to it,
    # and whoever stores those holds the scale.
    stir_scale(bot.ruleset)
    Bot.objects.filter(pk=bot.pk).update(active_version=version)
    transaction.on_commit(lambda: entries.announce_entries(bot))


@transaction.atomic
def set_retired(bot: Bot, retired: bool) -> None:
    bot.is_retired = retired
    bot.save(update_fields=["is_retired"])
    stir_scale(bot.ruleset)


@transaction.atomic
def delete_bot(bot: Bot) -> None:
    """Its source and logs go, and its name is free again. Its games stay, for its opponents."""
    versions = bot.versions.all()
    taken_up = bot.entries.filter(status=Entry.Status.ENTERED).select_related("tournament")
    for entry in taken_up.order_by("tournament_id"):
        running.remove_entrant(entry, Entry.Status.DELETED)
    casual = Match.objects.filter(tournament=None)
    matches.cancel(casual.filter(Q(first__in=versions) | Q(second__in=versions)))

    Bot.objects.filter(pk=bot.pk).update(
        is_deleted=True, is_source_open=False, active_version=None, description=""
    )
    stopped = {"state": Version.State.CANCELLED, "token": "", "due_at": None}
    versions.filter(status=Version.Status.BUILDING).update(status=Version.Status.FAILED, **stopped)
    versions.update(log="")
    HumanGame.objects.filter(version__bot=bot).delete()
    GameLog.objects.filter(bot=bot).delete()
    stir_scale(bot.ruleset)
    digests = set(versions.values_list("digest", flat=True))
    transaction.on_commit(lambda: sources.drop_unused_sources(digests), robust=True)
    bot.refresh_from_db()


def close_account(owner_id: int) -> None:
    """Delete a user with all his bots. Tournaments that he organised go on."""
    for bot in Bot.objects.filter(owner=owner_id, is_deleted=False):
        delete_bot(bot)
    get_user_model().objects.filter(pk=owner_id).delete()
