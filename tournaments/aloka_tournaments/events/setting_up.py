"""Creating, editing and copying a tournament, before it starts."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_engines.referee.lines import Line
from aloka_tournaments import input_checks
from aloka_tournaments.arena.openings import FILE
from aloka_tournaments.clubs.life_cycle import lock_open_club
from aloka_tournaments.events import format_values, front_pages
from aloka_tournaments.events.entrants import deadlines, entries
from aloka_tournaments.events.revisions import raise_revision, raise_revisions
from aloka_tournaments.events.stages import filling
from aloka_tournaments.events.terms import Terms, clean_terms
from aloka_tournaments.matches.drafts import new_seed
from aloka_tournaments.models import Club, Entry, OpeningList, Tournament, Version
from aloka_tournaments.moderation import helpers
from aloka_tournaments.refusals import RefusedError

# No letter that a class could misread on a blackboard.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


@transaction.atomic
def create_tournament(
    organiser_id: int | None,
    terms: Terms,
    versions: Sequence[Version] = (),
    lines: Sequence[Line] = (),
    *,
    club: Club | None = None,
) -> Tournament:
    """An open tournament. The order of `versions` is that of `listed` seeding.

    `lines` are kept if the terms take their openings from a file.
    """
    tournament = _store(organiser_id, terms, lines, club)
    entries.add_versions(tournament, versions)
    if tournament.previous_id:
        _link(tournament)
    elif tournament.admission == Tournament.Admission.ORGANISER:
        format_values.check_field(tournament, len(versions))
    return tournament


@transaction.atomic
def edit_tournament(
    tournament: Tournament, terms: Terms, *, admit_late: bool | None = None
) -> Tournament:
    """Moving a deadline that has passed needs `admit_late`, if any bot has changed since."""
    # Their pages show who advances. All at once, since a new previous stage may be locked last.
    next_ids = tournament.next_stages.values_list("pk", flat=True)
    raise_revisions([tournament.previous_id, terms.previous_id, tournament.pk, *next_ids])
    tournament = entries.begin_open_change(tournament)
    terms = replace(terms, ruleset=input_checks.clean_ruleset(terms.ruleset))
    _check_against_entries(tournament, terms)
    has_file = tournament.openings == FILE and terms.ruleset == tournament.ruleset
    terms = clean_terms(terms, old_deadline=tournament.deadline, has_file=has_file)
    if terms.deadline != tournament.deadline:
        deadlines.unfreeze_entries(tournament, admit_late)
    if terms.openings != FILE:
        OpeningList.objects.filter(tournament=tournament).delete()
    for name, value in terms.columns().items():
        setattr(tournament, name, value)
    tournament.filled_from = 0
    if not tournament.previous_id:  # If it was a stage, those who advanced stay in that order.
        tournament.filled_at = tournament.held_at = None
    tournament.save()
    if tournament.previous_id:
        _link(tournament)
    return tournament


@transaction.atomic
def copy_tournament(
    tournament: Tournament, organiser_id: int | None, *, same_versions: bool = False
) -> Tournament:
    """The same event again, open, with new openings. Authors' bots play their versions of the day.

    With `same_versions`, only those who played come back, each with the version that played.
    The copy of a stage has the same previous stage, and takes those who advance from it now.
    Any other copy that requires sources has no author's bot: they agreed for the other event only.
    """
    lines = tournament.opening_list.lines if tournament.openings == FILE else ()
    holds = same_versions and tournament.started_at is not None
    terms = replace(Terms.of(tournament), deadline=None, starts_after_previous=False)
    if not terms.previous_id and not _needs_replacing(tournament):
        terms = replace(terms, requires_sources=False)
    copy = _store(organiser_id, terms, lines, tournament.club)
    front_pages.copy_front_page(tournament, copy)
    for helper in tournament.helpers.order_by("pk"):
        with suppress(RefusedError):  # This one has left the club since.
            helpers.add_helper(copy, helper.pk, organiser_id)
    challenger = entries.challenger_of(tournament)
    drafts = []
    listed = tournament.entries.order_by(*Entry.AS_LISTED)
    for entry in listed.select_related("bot", "version").defer("version__log"):
        status = Entry.Status.ENTERED if entry.status in Entry.IN_THE_RUNNING else entry.status
        if entry.bot.is_deleted:
            status = Entry.Status.DELETED
        keeps_version = holds
        if copy.requires_sources and not copy.previous_id and entry.bot.owner_id:
            keeps_version = False
            status = Entry.Status.WITHDRAWN if status == Entry.Status.ENTERED else status
        comes_back = status == Entry.Status.ENTERED and not (holds and entry.seed is None)
        stays_out = copy.previous_id and status == Entry.Status.DISQUALIFIED
        if comes_back or stays_out or entry == challenger:
            is_held = keeps_version and entry.follows_bot
            drafts.append(
                Entry(
                    tournament=copy,
                    bot_id=entry.bot_id,
                    version_id=None if entry.follows_bot and not is_held else entry.version_id,
                    follows_bot=entry.follows_bot,
                    held_at=_just_after(entry.version) if is_held else None,
                    status=status,
                )
            )
    Entry.objects.bulk_create(drafts)
    if copy.previous_id:
        if holds:
            ends = filter(None, (tournament.held_at, tournament.deadline, tournament.started_at))
            Tournament.objects.filter(pk=copy.pk).update(held_at=min(ends))
        filling.refill(copy)
    copy.refresh_from_db()
    return copy


def _needs_replacing(tournament: Tournament) -> bool:
    """Then its copy must require sources if it did. Otherwise, the entrants matter more."""
    waiting = tournament.next_stages.filter(status=Tournament.Status.OPEN, requires_sources=True)
    return tournament.status == Tournament.Status.CANCELLED or waiting.exists()


def _link(stage: Tournament) -> None:
    assert stage.advance is not None
    filling.check_fillable(stage)
    format_values.check_field(stage, stage.advance)
    filling.fill(stage)


def _check_against_entries(tournament: Tournament, terms: Terms) -> None:
    """A stage's entries are worked out again after an edit. Others must not be lost."""
    if not tournament.entries.exists() or (tournament.previous_id and terms.previous_id):
        return
    if terms.ruleset != tournament.ruleset:
        raise RefusedError(_("The ruleset cannot change once bots have entered."), "ruleset")
    if terms.previous_id:
        message = _("This tournament has entrants of its own. Remove them to make it a stage.")
        raise RefusedError(message, "previous")
    has_authors = tournament.entries.exclude(bot__owner=None).exists()
    if terms.requires_sources and has_authors and not tournament.requires_sources:
        message = _("Sources cannot become required once authors’ bots have entered.")
        raise RefusedError(message, "requires_sources")


def _just_after(version: Version | None) -> datetime:
    """As a deadline, it admits this version and no later one."""
    return version.created_at + timedelta.resolution if version else timezone.now()


def _store(
    organiser_id: int | None, terms: Terms, lines: Sequence[Line], club: Club | None
) -> Tournament:
    if club:
        lock_open_club(club.pk)  # Or it could be archived with this one left open.
    raise_revision(terms.previous_id)
    tournament = Tournament.objects.create(
        organiser_id=organiser_id,
        club=club,
        seed=new_seed(),
        join_code="".join(secrets.choice(_CODE_LETTERS) for _letter in range(8)),
        **clean_terms(terms, has_file=bool(lines)).columns(),
    )
    if tournament.openings == FILE:
        OpeningList.objects.create(tournament=tournament, lines=lines)
    return tournament
