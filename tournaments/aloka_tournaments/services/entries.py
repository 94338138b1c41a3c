"""Who takes part in an open tournament, and with which version."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from aloka_tournaments.models import Bot, Entry, Tournament, Version
from aloka_tournaments.services.errors import RefusedError
from aloka_tournaments.services.revisions import announce, lock_tournament


def lock_open(tournament: Tournament) -> Tournament:
    tournament = lock_tournament(tournament.pk)
    if tournament.status != Tournament.Status.OPEN:
        raise RefusedError(_("This tournament is no longer open."))
    return tournament


def takes_entries(tournament: Tournament) -> bool:
    """Whether authors may enter and withdraw."""
    return (
        tournament.status == Tournament.Status.OPEN
        and tournament.admission != Tournament.Admission.ORGANISER
        and (tournament.deadline is None or timezone.now() < tournament.deadline)
    )


@transaction.atomic
def enter(tournament: Tournament, bot: Bot, join_code: str = "") -> Entry:
    """An author enters a bot. It will play with the version that is active at the deadline."""
    tournament = lock_open(tournament)
    _check_takes_entries(tournament)
    typed = "".join(filter(str.isalnum, join_code)).upper().encode(errors="replace")
    needs_code = tournament.admission == Tournament.Admission.CODE
    if needs_code and not secrets.compare_digest(typed, tournament.join_code.encode()):
        raise RefusedError(_("That is not this tournament's join code."), "join_code")
    _check_bot(tournament, bot, "bot")
    if tournament.entries.filter(bot=bot).exists():
        raise RefusedError(_("%(bot)s has already entered.") % {"bot": bot}, "bot")
    allowed = tournament.entries_per_person
    if tournament.entries.filter(bot__owner=bot.owner_id).count() >= allowed:
        message = ngettext(
            "Each person may enter %(limit)d bot. Withdraw yours to enter another.",
            "Each person may enter %(limit)d bots. Withdraw one to enter another.",
            allowed,
        )
        raise RefusedError(message % {"limit": allowed}, "bot")
    _check_room(tournament, 1)
    return tournament.entries.create(bot=bot, follows_bot=True)


@transaction.atomic
def add_versions(tournament: Tournament, versions: Sequence[Version]) -> None:
    """The organiser enters these very versions."""
    tournament = lock_open(tournament)
    _check_room(tournament, len(versions))
    present = list(tournament.entries.all())
    taken = {entry.version_id for entry in present}
    following = {entry.bot_id for entry in present if entry.follows_bot}
    for version in versions:
        _check_bot(tournament, version.bot, "entrants")
        if version.pk in taken or version.bot_id in following:
            raise RefusedError(_("%(bot)s is entered twice.") % {"bot": version}, "entrants")
        taken.add(version.pk)
    Entry.objects.bulk_create(
        Entry(tournament=tournament, bot_id=version.bot_id, version=version) for version in versions
    )


@transaction.atomic
def withdraw(entry: Entry, *, by_organiser: bool = False) -> None:
    tournament = lock_open(entry.tournament)
    if not by_organiser:
        _check_takes_entries(tournament)
    Entry.objects.filter(pk=entry.pk).delete()


def freeze(tournament: Tournament) -> None:
    """Fix each entry's version. The tournament must be locked."""
    unsettled = tournament.entries.filter(version=None, status=Entry.Status.ENTERED)
    for entry in unsettled.select_related("bot"):
        _settle(entry, entry.bot)
    tournament.frozen_at = timezone.now()
    tournament.save(update_fields=["frozen_at"])


def thaw(tournament: Tournament) -> None:
    """Let entries follow their bots again, for a deadline that has moved."""
    tournament.entries.filter(follows_bot=True).update(version=None, status=Entry.Status.ENTERED)
    tournament.frozen_at = None


def keep_past_deadline(bot: Bot, moment: datetime) -> None:
    """Before the active version changes: keep it in events whose deadline came before `moment`.

    A late sweep then lets in no late version.
    """
    for entry in bot.entries.filter(
        version=None,
        status=Entry.Status.ENTERED,
        tournament__status=Tournament.Status.OPEN,
        tournament__deadline__lte=moment,
    ):
        _settle(entry, bot)


def admit_overtaken(version: Version, active: Version) -> None:
    """For a build that ends after a newer one's: enter it where only the newer came too late."""
    Entry.objects.filter(
        Q(version=None) | Q(version__number__lt=version.number),
        bot=version.bot_id,
        follows_bot=True,
        tournament__status=Tournament.Status.OPEN,
        tournament__frozen_at=None,
        tournament__deadline__gt=version.created_at,
        tournament__deadline__lte=active.created_at,
    ).update(version=version, status=Entry.Status.ENTERED)


def announce_entries(bot: Bot) -> None:
    """Have the pages that show this bot drawn again."""
    for tournament_id in set(bot.entries.values_list("tournament_id", flat=True)):
        announce(tournament_id)


def _settle(entry: Entry, bot: Bot) -> None:
    unsettled = Entry.objects.filter(pk=entry.pk, version=None, status=Entry.Status.ENTERED)
    if bot.active_version_id is None:
        unsettled.update(status=Entry.Status.NO_VERSION)
    else:
        unsettled.update(version=bot.active_version_id)


def _check_takes_entries(tournament: Tournament) -> None:
    if tournament.admission == Tournament.Admission.ORGANISER:
        raise RefusedError(_("The organiser picks the entrants of this tournament."))
    if not takes_entries(tournament):
        raise RefusedError(_("The deadline has already passed."))


def _check_bot(tournament: Tournament, bot: Bot, field: str) -> None:
    if bot.is_deleted:
        raise RefusedError(_("%(bot)s has been deleted.") % {"bot": bot}, field)
    if bot.ruleset != tournament.ruleset:
        raise RefusedError(
            _("%(bot)s plays the ruleset %(its)s, and this tournament plays %(ours)s.")
            % {"bot": bot, "its": bot.ruleset, "ours": tournament.ruleset},
            field,
        )


def _check_room(tournament: Tournament, more: int) -> None:
    if tournament.entries.count() + more > settings.ALOKA_MAX_ENTRANTS:
        raise RefusedError(
            _("A tournament may have at most %(limit)d entrants.")
            % {"limit": settings.ALOKA_MAX_ENTRANTS},
            "entrants",
        )
