"""Makes a tournament rated or unrated, as if it had always been so.

The change itself is one row. The scale's refit then recounts the games, a few matches in each
transaction, and fits nothing until that is done.
"""

import time

from django.db import transaction
from django.db.models import F, QuerySet

from aloka_tournaments.arena.core_lending import borrow_core
from aloka_tournaments.clubs.life_cycle import check_open
from aloka_tournaments.events.revisions import begin_change
from aloka_tournaments.ladder import history, tallies
from aloka_tournaments.ladder.scales import record_change
from aloka_tournaments.models import Match, Scale, Tournament, Version
from aloka_tournaments.models.ordering import by_id_within
from aloka_tournaments.models.scale_names import split_scale

MATCHES_IN_A_BATCH = 20
_GAMES_IN_A_BATCH = 200


@transaction.atomic
def set_rated(tournament: Tournament, rated: bool) -> Tournament:
    tournament = begin_change(tournament.pk)
    check_open(tournament.club)
    if tournament.rated != rated and tournament.started_at:
        # With the scale locked, a game is either counted already or will be by the new rule.
        record_change(tournament.scale)
        if tournament.games.filter(is_hidden=False).exists():
            tournament.recounted_to = 0
    tournament.rated = rated
    tournament.save(update_fields=["rated", "recounted_to"])
    return tournament


def catch_up(scale: str, seconds: float) -> None:
    """Recount for about this long, at most."""
    end = time.monotonic() + seconds
    while (started := time.monotonic()) < end and (tournament := pending(scale).first()):
        if _recount_batch(tournament):
            # SQLite has one writer and no queue, so those who store results need a gap.
            time.sleep(min(time.monotonic() - started, 0.2))
        else:
            _finish(tournament)


def pending(scale: str) -> QuerySet[Tournament]:
    ruleset, club_id = split_scale(scale)
    changed = Tournament.objects.filter(ruleset=ruleset, recounted_to__isnull=False)
    return changed.filter(club=club_id) if club_id else changed.exclude(club__is_private=True)


def _lock_if_unchanged(tournament: Tournament) -> bool:
    """It may have been changed again, or another process may have done this step."""
    row = Tournament.objects.filter(
        pk=tournament.pk, rated=tournament.rated, recounted_to=tournament.recounted_to
    )
    return bool(row.update(recounted_to=tournament.recounted_to))


@transaction.atomic
def _recount_batch(tournament: Tournament) -> bool:
    """False when no match is left."""
    if not _lock_if_unchanged(tournament):
        return True
    matches = by_id_within(Match.objects.all(), "tournament_id", tournament.pk)
    left = matches.filter(pk__gt=tournament.recounted_to or 0, pairs_played__gt=0)
    size = min(MATCHES_IN_A_BATCH, max(1, _GAMES_IN_A_BATCH // tournament.games_per_match))
    batch = list(left.values_list("pk", "first", "second")[:size])
    if not batch:
        return False
    versions = (
        Version.objects.select_related("bot")
        .only("bot__club")
        .in_bulk({pk for row in batch for pk in row[1:]})
    )
    record_change(tournament.scale)
    tallies.recount(tournament.scale, [(versions[row[1]], versions[row[2]]) for row in batch])
    Tournament.objects.filter(pk=tournament.pk).update(recounted_to=batch[-1][0])
    return True


def _finish(tournament: Tournament) -> None:
    scale, since = tournament.scale, tournament.started_at
    assert since is not None
    with borrow_core():
        points = history.points_since(scale, since)
    with transaction.atomic():
        if not _lock_if_unchanged(tournament):
            return
        # A fit that read the tallies before now counts as stored, and so will not be.
        Scale.objects.filter(ruleset=scale).update(rated_revision=F("revision"))
        record_change(scale)
        history.replace_since(scale, since, points)
        Tournament.objects.filter(pk=tournament.pk).update(
            recounted_to=None, revision=F("revision") + 1
        )
