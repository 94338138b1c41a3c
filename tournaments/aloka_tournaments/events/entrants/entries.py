"""Entering an open tournament, and withdrawing from it."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from aloka_tournaments.bots import levels
from aloka_tournaments.clubs import sharing
from aloka_tournaments.clubs.life_cycle import check_open
from aloka_tournaments.events.revisions import begin_change
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Bot, Entry, Tournament, Version
from aloka_tournaments.moderation import helpers, required_sources
from aloka_tournaments.refusals import RefusedError


def begin_open_change(tournament: Tournament) -> Tournament:
    tournament = begin_change(tournament.pk)
    if tournament.status != Tournament.Status.OPEN:
        raise RefusedError(_("This tournament is no longer open."))
    return tournament


def takes_entries(tournament: Tournament, at: datetime | None = None) -> bool:
    """Whether authors may enter and withdraw. `at` is when they asked, if not just now."""
    return (
        tournament.status == Tournament.Status.OPEN
        and tournament.admission != Tournament.Admission.ORGANISER
        and tournament.frozen_at is None
        and (tournament.deadline is None or (at or timezone.now()) < tournament.deadline)
    )


def code_admits(tournament: Tournament, join_code: str) -> bool:
    typed = "".join(filter(str.isalnum, join_code)).upper().encode(errors="replace")
    needs_code = tournament.admission == Tournament.Admission.CODE
    return not needs_code or secrets.compare_digest(typed, tournament.join_code.encode())


def admissible(tournament: Tournament, bots: QuerySet[Bot]) -> QuerySet[Bot]:
    """Those that their authors can enter. A club's staff can also add public bots, as guests."""
    bots = bots.filter(ruleset=tournament.ruleset)
    if tournament.club_id:
        return bots.filter(club=tournament.club_id)
    return bots.exclude(club__is_private=True)


def club_obstacle(tournament: Tournament, bot: Bot) -> str:
    """Why its author cannot enter it, as far as clubs go. Blank if nothing is in the way."""
    if tournament.club_id not in (None, bot.club_id):
        message = _("%(bot)s was not made for this tournament’s club. Upload a bot for the club.")
        return message % {"bot": bot}
    return _kept_to_its_club(tournament, bot)


@transaction.atomic
def enter(
    tournament: Tournament,
    bot: Bot,
    join_code: str = "",
    *,
    at: datetime | None = None,
    shares_source: bool = False,
) -> Entry:
    """An author enters a bot. It will play with the version that is active at the deadline."""
    tournament = begin_open_change(tournament)
    _check_takes_entries(tournament, at)
    if not code_admits(tournament, join_code):
        raise RefusedError(_("That is not this tournament's join code."), "join_code")
    _check_bot(tournament, bot, "bot")
    if obstacle := club_obstacle(tournament, bot):
        raise RefusedError(obstacle, "bot")
    check_open(bot.club)
    check_not_disqualified(tournament, bot)
    helpers.check_is_no_helper(tournament, bot)
    required_sources.check_entry(tournament, bot, shares_source=shares_source)
    present = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    if present.filter(bot=bot).exists():
        raise RefusedError(_("%(bot)s has already entered.") % {"bot": bot}, "bot")
    allowed = tournament.entries_per_person
    if present.filter(bot__in=sharing.team_bots(bot)).count() >= allowed:
        message = ngettext(
            "Each person may enter %(limit)d bot. Withdraw yours to enter another.",
            "Each person may enter %(limit)d bots. Withdraw one to enter another.",
            allowed,
        )
        if bot.club_id:
            message = ngettext(
                "Each team may enter %(limit)d bot. Withdraw yours to enter another.",
                "Each team may enter %(limit)d bots. Withdraw one to enter another.",
                allowed,
            )
        raise RefusedError(message % {"limit": allowed}, "bot")
    if withdrawn := tournament.entries.filter(bot=bot).first():
        withdrawn.status = Entry.Status.ENTERED
        withdrawn.save(update_fields=["status"])
        return withdrawn
    _check_room(tournament, 1)
    return tournament.entries.create(bot=bot, follows_bot=True)


@transaction.atomic
def add_versions(tournament: Tournament, versions: Sequence[Version]) -> None:
    """The organiser enters these very versions."""
    tournament = begin_open_change(tournament)
    if tournament.previous_id and versions:
        message = _("A stage takes its entrants from the previous one, so none can be added.")
        raise RefusedError(message, "entrants")
    _check_room(tournament, len(versions))
    present = list(tournament.entries.all())
    taken = {entry.version_id for entry in present}
    following = {entry.bot_id for entry in present if entry.follows_bot}
    for version in versions:
        _check_bot(tournament, version.bot, "entrants")
        levels.check_compiler(version.bot.name, "entrants")
        if tournament.requires_sources and version.bot.owner_id:
            message = _("This tournament requires sources, so only its author can enter %(bot)s.")
            raise RefusedError(message % {"bot": version.bot}, "entrants")
        if version.pk in taken or version.bot_id in following:
            raise RefusedError(_("%(bot)s is entered twice.") % {"bot": version}, "entrants")
        taken.add(version.pk)
    Entry.objects.bulk_create(
        Entry(tournament=tournament, bot_id=version.bot_id, version=version) for version in versions
    )


@transaction.atomic
def withdraw(entry: Entry, *, by_organiser: bool = False) -> None:
    tournament = begin_open_change(entry.tournament)
    row = Entry.objects.filter(pk=entry.pk)
    if tournament.previous_id:
        message = _(
            "A stage takes its entrants from the previous one. To give a place to the next in "
            "line, the organiser can disqualify an entrant from this stage."
        )
        raise RefusedError(message)
    if by_organiser:
        # Its row is what keeps its author out. A challenger's would hold up the start.
        if row.filter(status=Entry.Status.DISQUALIFIED) and entry != challenger_of(tournament):
            raise RefusedError(_("To remove a disqualified bot, reinstate it first."))
        row.delete()
        return
    _check_takes_entries(tournament)
    # Entering again would let a newer version in.
    if row.exclude(held_at=None).exists():
        raise RefusedError(_("Only the organiser can withdraw a bot whose version is kept."))
    if row.filter(status__in=Entry.IN_THE_RUNNING).exists():
        leave(tournament, entry, Entry.Status.WITHDRAWN)


def leave(tournament: Tournament, entry: Entry, status: Entry.Status) -> None:
    """Leave an open tournament. A challenger's row stays, or the next entrant would replace it."""
    row = Entry.objects.filter(pk=entry.pk)
    if entry == challenger_of(tournament):
        row.update(status=status)
    else:
        row.delete()


def challenger_of(tournament: Tournament) -> Entry | None:
    """The first entry, in a format where it meets all others."""
    if FORMATS[tournament.format].seeded_by_rating:
        return None
    return tournament.entries.select_related("bot").order_by(*Entry.AS_LISTED).first()


def check_challenger(tournament: Tournament) -> None:
    challenger = challenger_of(tournament)
    if challenger and challenger.status != Entry.Status.ENTERED:
        message = _(
            "The challenger, %(bot)s, is out (%(reason)s). To make the next entrant the "
            "challenger, remove it from the entrants."
        )
        values = {"bot": challenger.bot, "reason": challenger.get_status_display()}
        raise RefusedError(message % values)


def check_not_disqualified(tournament: Tournament, bot: Bot) -> None:
    """Nor can its author come back with a copy of it."""
    out = tournament.entries.filter(status=Entry.Status.DISQUALIFIED)
    if entry := out.filter(Q(bot__owner=bot.owner_id) | Q(bot__in=sharing.team_bots(bot))).first():
        message = _(
            "%(bot)s was disqualified from this tournament, so its authors cannot enter again."
        )
        raise RefusedError(message % {"bot": entry.bot}, "bot")


def _check_takes_entries(tournament: Tournament, at: datetime | None = None) -> None:
    if tournament.admission == Tournament.Admission.ORGANISER:
        raise RefusedError(_("The organiser picks the entrants of this tournament."))
    if not takes_entries(tournament, at):
        raise RefusedError(_("The deadline has already passed."))


def _check_bot(tournament: Tournament, bot: Bot, field: str) -> None:
    if bot.is_deleted:
        raise RefusedError(_("%(bot)s has been deleted.") % {"bot": bot}, field)
    if obstacle := _kept_to_its_club(tournament, bot):
        raise RefusedError(obstacle, field)
    if bot.ruleset != tournament.ruleset:
        raise RefusedError(
            _("%(bot)s plays the ruleset %(its)s, and this tournament plays %(ours)s.")
            % {"bot": bot, "its": bot.ruleset, "ours": tournament.ruleset},
            field,
        )


def _kept_to_its_club(tournament: Tournament, bot: Bot) -> str:
    if bot.private_club_id in (None, tournament.club_id):
        return ""
    message = _("%(bot)s belongs to a private club, and can enter only that club’s tournaments.")
    return message % {"bot": bot}


def _check_room(tournament: Tournament, more: int) -> None:
    if tournament.entries.count() + more > settings.ALOKA_MAX_ENTRANTS:
        raise RefusedError(
            _("A tournament may have at most %(limit)d entrants.")
            % {"limit": settings.ALOKA_MAX_ENTRANTS},
            "entrants",
        )
