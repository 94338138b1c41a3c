"""Taking an entrant out of a tournament: before it, during it or after it."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from aloka_tournaments.events import format_values, log, next_matches
from aloka_tournaments.events.entrants import entries, reranking
from aloka_tournaments.events.revisions import begin_change, raise_revisions
from aloka_tournaments.events.stages import chain, filling
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Entry, Match, Tournament
from aloka_tournaments.refusals import RefusedError


@transaction.atomic
def disqualify(
    entry: Entry, reason: str = "", *, by: int | None = None, also_in: Collection[Entry] = ()
) -> None:
    """`also_in` holds the bot's entries in later stages, in the order of `later_entries`."""
    tournament = begin_decision(entry, also_in)
    if entry.status != Entry.Status.DISQUALIFIED:
        check_can_disqualify(entry)
        log.record(tournament, log.Act.DISQUALIFY, by, bot=entry.bot_id, reason=reason)
        Entry.objects.filter(pk=entry.pk).update(status=Entry.Status.DISQUALIFIED)
        if tournament.is_under_way:
            settle_walkovers(tournament, matches_of(entry))
        follow_decision(tournament)
    for later in also_in:
        disqualify(later, reason, by=by)
    entry.refresh_from_db()


def check_can_disqualify(entry: Entry) -> None:
    is_open = entry.tournament.status == Tournament.Status.OPEN
    if entry.status not in (Entry.IN_THE_RUNNING if is_open else (Entry.Status.ENTERED,)):
        values = {"bot": entry.name, "reason": entry.get_status_display()}
        raise RefusedError(_("%(bot)s is already out (%(reason)s).") % values, "version")


def later_entries(entry: Entry, status: Entry.Status) -> list[Entry]:
    """Its bot's, in the later stages that have started. Each comes after its previous stage's."""
    started = [stage for stage in chain.later_stages(entry.tournament) if stage.started_at]
    found = Entry.objects.filter(tournament__in=started, bot=entry.bot_id, status=status)
    seeded = found.exclude(seed=None).select_related("tournament", "bot")
    return sorted(seeded, key=lambda each: started.index(each.tournament))


def begin_decision(entry: Entry, also_in: Collection[Entry]) -> Tournament:
    """Lock every stage that the decision changes, in their order, and read the entry again."""
    decided = [each.tournament for each in (entry, *also_in)]
    refilled = Tournament.objects.filter(previous__in=decided, status=Tournament.Status.OPEN)
    raise_revisions(pk for stage in (*decided, *refilled) for pk in (stage.previous_id, stage.pk))
    tournament = Tournament.objects.get(pk=entry.tournament_id)
    if not Entry.objects.filter(pk=entry.pk).exists():
        raise RefusedError(_("%(bot)s is no longer entered.") % {"bot": entry.name}, "version")
    entry.refresh_from_db()
    entry.tournament = tournament
    return tournament


def follow_decision(tournament: Tournament) -> None:
    """Bring the locked tournament, and the stages that it fills, in line with its entries."""
    if tournament.is_under_way:
        next_matches.advance(tournament)
    elif tournament.size:
        reranking.rank_again(tournament)
    elif tournament.previous_id:
        filling.refill(tournament)
    for stage in tournament.next_stages.filter(status=Tournament.Status.OPEN).order_by("pk"):
        filling.refill(stage)


@transaction.atomic
def remove_entrant(entry: Entry, status: Entry.Status) -> None:
    """Its unfinished matches go to its opponents. A tournament that is over stays as it was."""
    tournament = begin_change(entry.tournament_id)
    row = Entry.objects.filter(pk=entry.pk)
    # To delete a disqualified bot must not let its author enter again.
    if tournament.status == Tournament.Status.OPEN and row.exclude(
        status=Entry.Status.DISQUALIFIED
    ):
        entries.leave(tournament, entry, status)
    if tournament.is_under_way and row.filter(status=Entry.Status.ENTERED).update(status=status):
        entry.refresh_from_db()
        settle_walkovers(tournament, matches_of(entry))
        next_matches.advance(tournament)


def matches_of(entry: Entry) -> QuerySet[Match]:
    its_own = Q(first_seed=entry.seed) | Q(second_seed=entry.seed)
    return Match.objects.filter(its_own, tournament=entry.tournament_id)


def settle_walkovers(tournament: Tournament, matches: QuerySet[Match]) -> None:
    """End those of these matches that lack an entrant. The caller saves the tournament."""
    field = format_values.field_of(tournament)
    unfinished = matches.filter(state__in=Match.UNFINISHED).order_by("pk")
    for match in unfinished.select_for_update(no_key=True):
        if meeting := FORMATS[tournament.format].walkover(field, format_values.pairing_of(match)):
            tournament.matches.filter(pk=match.pk).update(
                state=Match.State.DONE,
                token="",
                due_at=None,
                is_walkover=True,
                **next_matches.final_fields(match, meeting),
            )
            tournament.matches_played += not match.is_hidden
