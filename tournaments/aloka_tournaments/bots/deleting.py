"""Deleting a bot, or an account with all its bots."""

from collections.abc import Sequence

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q

from aloka_tournaments.bots import stored_sources
from aloka_tournaments.bots.managing import lock_bot
from aloka_tournaments.clubs import handing_over
from aloka_tournaments.events.entrants import disqualifying, kept_names
from aloka_tournaments.events.revisions import entries_in_lock_order
from aloka_tournaments.ladder.scales import record_change
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import (
    Bot,
    Entry,
    GameLog,
    HiddenText,
    HumanGame,
    Match,
    Tournament,
    Version,
)


def delete_bot(bot: Bot) -> None:
    """Its source and logs go, and its name is free again. Its games stay, for its opponents.

    A version that was handed in keeps its source, and is still built and graded.
    """
    delete_bots([bot])


@transaction.atomic
def delete_bots(bots: Sequence[Bot]) -> None:
    """Each step is done for all of them before the next, which keeps the order of locks."""
    versions = Version.objects.filter(bot__in=bots)
    taken_up = Entry.objects.filter(
        Q(status=Entry.Status.ENTERED) | Q(tournament__status=Tournament.Status.OPEN), bot__in=bots
    )
    for entry in entries_in_lock_order(taken_up):
        disqualifying.remove_entrant(entry, Entry.Status.DELETED)
    casual = Match.objects.filter(tournament=None)
    as_first = Q(first__in=versions) & ~Q(kind=Match.Kind.CHECK)
    dispatch.cancel(casual.filter(as_first | Q(second__in=versions)))

    ids = sorted(bot.pk for bot in bots)
    for pk in ids:
        lock_bot(pk)
    GameLog.objects.filter(bot__in=bots).delete()
    # Before the versions, which is the order of those who count games.
    for scale in sorted({bot.scale for bot in bots}):
        record_change(scale)
    Bot.objects.filter(pk__in=ids).update(
        is_deleted=True, is_source_open=False, active_version=None, description=""
    )
    stopped = {"state": Version.State.CANCELLED, "token": "", "due_at": None}
    building = versions.filter(status=Version.Status.BUILDING, submissions=None)
    building.update(status=Version.Status.FAILED, **stopped)
    versions.update(log="", notice="", note="")
    HiddenText.objects.filter(bot__in=bots, part=HiddenText.Part.DESCRIPTION).delete()
    HumanGame.objects.filter(version__bot__in=bots).delete()
    stored_sources.check_later(versions.values_list("digest", flat=True))
    for bot in bots:
        bot.refresh_from_db()


def close_account(owner_id: int) -> None:
    """Delete a user with all his bots. Tournaments that he organised go on."""
    handing_over.leave_every_club(owner_id)
    for bot in Bot.objects.filter(owner=owner_id, is_deleted=False):
        delete_bot(bot)
    with transaction.atomic():
        handed_in = Version.objects.filter(bot__owner=owner_id).exclude(submissions=None)
        stored_sources.check_later(handed_in.values_list("digest", flat=True))
        kept_names.erase_owner(owner_id)
        get_user_model().objects.filter(pk=owner_id).delete()
