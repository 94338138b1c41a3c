"""Starting a tournament, by hand, at its deadline, or when its previous stage ends."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.arena.openings import BOOK
from aloka_tournaments.champion.books import book
from aloka_tournaments.events import format_values, next_matches, seeding
from aloka_tournaments.events.entrants import awaited_builds, deadlines, entries
from aloka_tournaments.events.revisions import begin_change, raise_revision
from aloka_tournaments.events.stages import filling
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.formats.rivals import draw_apart
from aloka_tournaments.models import Entry, OpeningList, Tournament, Version
from aloka_tournaments.moderation import required_sources
from aloka_tournaments.refusals import RefusedError


@transaction.atomic
def start(tournament: Tournament, *, wait: bool = True) -> Tournament:
    """While uploads are still to be built, this only closes the entries, unless `wait` is off.

    The sweep then starts the tournament, as it does at any deadline.
    """
    tournament = entries.begin_open_change(tournament)
    qualified = filling.fill_to_start(tournament) if tournament.previous_id else []
    if wait and awaited_builds.worth_waiting_for(tournament).exists():
        _check_size(tournament.entries.count())
        now = timezone.now()
        tournament.deadline = min(tournament.deadline or now, now)
        tournament.starts_at_deadline, tournament.frozen_at = True, None
        tournament.save()
        return tournament

    deadlines.freeze_entries(tournament)
    entered = tournament.entries.filter(status=Entry.Status.ENTERED)
    entered.exclude(version__status=Version.Status.READY).update(status=Entry.Status.NO_VERSION)
    required_sources.leave_out_executables(tournament)
    field = seeding.in_seed_order(tournament)
    _check_size(len(field))

    format = FORMATS[tournament.format]
    if qualified and format.knockout:
        origins = {entry.seed: standing for entry, standing in qualified}
        tournament.draw = list(draw_apart([origins[entry.previous_seed] for entry in field]))
    entries.check_challenger(tournament)
    for seed, entry in enumerate(field):
        entry.seed = seed
    Entry.objects.bulk_update(field, ["seed"], batch_size=200)
    if tournament.openings == BOOK:
        OpeningList.objects.create(tournament=tournament, lines=book(tournament.ruleset))

    tournament.status = Tournament.Status.RUNNING
    tournament.started_at = timezone.now()
    tournament.size = len(field)
    tournament.matches_planned = format.match_count(format_values.field_of(tournament))
    next_matches.advance(tournament)
    for stage in tournament.next_stages.order_by("pk"):  # It may now be too small to fill them.
        raise_revision(stage.pk)
    return tournament


def stages_to_follow() -> QuerySet[Tournament]:
    """Open stages whose entrants may have changed. Revisions only rise, so their sum tells."""
    over = (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
    return Tournament.objects.filter(
        Q(previous__status__in=over) | Q(filled_at__isnull=False),
        status=Tournament.Status.OPEN,
        filled_from__lt=F("revision") + F("previous__revision"),
    )


@transaction.atomic
def follow_previous(stage_id: int) -> None:
    """Fill a stage, and start it if it waited for nothing else. Its page says why it could not."""
    stage = begin_change(stage_id)
    if stage.status != Tournament.Status.OPEN or stage.previous is None:
        return
    if filling.fill(stage) and stage.starts_after_previous and stage.deadline is None:
        with suppress(RefusedError):
            start(stage)
    compared = F("revision") + stage.previous.revision
    Tournament.objects.filter(pk=stage_id).update(filled_from=compared)


def past_deadline() -> QuerySet[Tournament]:
    """A stage meets its deadline only once it has its entrants."""
    unfrozen = Tournament.objects.filter(status=Tournament.Status.OPEN, frozen_at=None)
    has_entrants = Q(previous=None) | Q(filled_at__isnull=False)
    return unfrozen.filter(has_entrants, deadline__lte=timezone.now())


def meet_deadline(tournament_id: int) -> None:
    """Freeze the entries and start, once the uploads that came in time are built."""
    for tournament in past_deadline().filter(pk=tournament_id):
        awaited_builds.time_the_stuck(tournament)
    if not _is_ready(tournament_id):  # Nearly always, and it needs no lock.
        return
    with transaction.atomic():
        tournament = begin_change(tournament_id)
        if _is_ready(tournament_id):
            deadlines.freeze_entries(tournament)
            if tournament.starts_at_deadline:
                with suppress(RefusedError):  # It stays open, for its organiser to fix.
                    start(tournament, wait=False)


def _is_ready(tournament_id: int) -> bool:
    tournament = past_deadline().filter(pk=tournament_id).first()
    if tournament is None:
        return False
    if not tournament.starts_at_deadline:  # Nothing is gained by giving up on a build.
        return not awaited_builds.unbuilt(tournament).exists()
    return not awaited_builds.awaited(tournament).exists()


def _check_size(count: int) -> None:
    if count < 2:
        raise RefusedError(
            _("A tournament needs at least 2 entrants with a working version, and has %(count)d.")
            % {"count": count}
        )
