"""Deleting a bot, or an account with all its bots."""

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q

from aloka_tournaments.bots import stored_sources
from aloka_tournaments.events.entrants import disqualifying, kept_names
from aloka_tournaments.ladder.scales import record_change
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import Bot, Entry, GameLog, HumanGame, Match, Tournament, Version


@transaction.atomic
def delete_bot(bot: Bot) -> None:
    """Its source and logs go, and its name is free again. Its games stay, for its opponents."""
    versions = bot.versions.all()
    taken_up = bot.entries.filter(
        Q(status=Entry.Status.ENTERED) | Q(tournament__status=Tournament.Status.OPEN)
    )
    for entry in taken_up.order_by("tournament_id"):
        disqualifying.remove_entrant(entry, Entry.Status.DELETED)
    casual = Match.objects.filter(tournament=None)
    dispatch.cancel(casual.filter(Q(first__in=versions) | Q(second__in=versions)))

    Bot.objects.filter(pk=bot.pk).update(
        is_deleted=True, is_source_open=False, active_version=None, description=""
    )
    stopped = {"state": Version.State.CANCELLED, "token": "", "due_at": None}
    versions.filter(status=Version.Status.BUILDING).update(status=Version.Status.FAILED, **stopped)
    versions.update(log="", notice="", note="")
    HumanGame.objects.filter(version__bot=bot).delete()
    GameLog.objects.filter(bot=bot).delete()
    record_change(bot.ruleset)
    stored_sources.check_later(versions.values_list("digest", flat=True))
    bot.refresh_from_db()


def close_account(owner_id: int) -> None:
    """Delete a user with all his bots. Tournaments that he organised go on."""
    for bot in Bot.objects.filter(owner=owner_id, is_deleted=False):
        delete_bot(bot)
    with transaction.atomic():
        kept_names.erase_owner(owner_id)
        get_user_model().objects.filter(pk=owner_id).delete()
