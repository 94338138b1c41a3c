"""Archiving a finished club, opening it again, and copying it for another year."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from aloka_tournaments.clubs.assignments.copying import copy_assignments
from aloka_tournaments.clubs.life_cycle import create_club, lock_club
from aloka_tournaments.events import life_cycle as events
from aloka_tournaments.events.revisions import raise_revisions
from aloka_tournaments.ladder.scales import record_change, scales_of
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import Club, Match, Tournament, Version


def unfinished_events(club: Club) -> QuerySet[Tournament]:
    over = (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
    return club.tournaments.exclude(status__in=over).order_by("pk")


def hidden_matches(club: Club) -> QuerySet[Match]:
    """Those that nobody outside the club has seen."""
    if not club.is_private:
        return Match.objects.filter(graded_bot__club=club)
    versions = Version.objects.filter(bot__club=club)
    by_bots = Q(first__in=versions) | Q(second__in=versions)
    return Match.objects.filter(by_bots | Q(private_club=club) | Q(tournament__club=club))


@transaction.atomic
def archive(club: Club) -> None:
    """Its unfinished events and its private challenges are cancelled. Games already played stay."""
    club.archived_at = lock_club(club.pk).archived_at or timezone.now()
    club.save(update_fields=["archived_at"])
    # To cancel a stage also locks its previous one, even if that is over.
    raise_revisions(
        pk for pair in unfinished_events(club).values_list("pk", "previous") for pk in pair
    )
    for tournament in unfinished_events(club):
        events.cancel(tournament)
    dispatch.cancel(hidden_matches(club).filter(graded_bot=None))
    _plan_ladders(club)


@transaction.atomic
def reopen(club: Club) -> None:
    lock_club(club.pk)
    club.archived_at = None
    club.save(update_fields=["archived_at"])
    _plan_ladders(club)


@transaction.atomic
def copy_club(club: Club, user_id: int, name: str) -> Club:
    """Its description and its assignments. That user is the copy's only member."""
    copy = create_club(user_id, name, is_private=club.is_private, description=club.description)
    copy.copied_from = club
    copy.save(update_fields=["copied_from"])
    copy_assignments(club, copy, user_id)
    return copy


def _plan_ladders(club: Club) -> None:
    for scale in scales_of(club.pk):
        record_change(scale)
