"""Erasing a club, in many short transactions so that the rest of the site goes on.

The club is archived first, so nothing new appears in it. Its own row and its staff go last, so an
erasure that was interrupted can be asked for again.
"""

import time
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

from aloka_tournaments.bots import stored_sources
from aloka_tournaments.bots.deleting import delete_bot
from aloka_tournaments.clubs import archiving
from aloka_tournaments.clubs.life_cycle import lock_club
from aloka_tournaments.ladder.scales import drop_scales
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import Club, Game, HumanGame, Match, Run, Tally, Version

ROWS_AT_ONCE = 500


def erase(club: Club, *, seconds: float | None = None) -> bool:
    """Says whether it is gone. If `seconds` ran out first, call it again."""
    started = time.monotonic()
    for _step in _steps(club):
        if seconds is not None and time.monotonic() - started >= seconds:
            return False
    with transaction.atomic():
        lock_club(club.pk)
        drop_scales(club.pk)
        # Later years go on being compared with the earlier ones.
        Club.objects.filter(copied_from=club).update(copied_from=club.copied_from_id)
        Club.objects.filter(pk=club.pk).delete()
    return True


def _steps(club: Club) -> Iterator[None]:
    """Yields after each transaction that deleted something."""
    archiving.archive(club)
    with transaction.atomic():
        dispatch.cancel(archiving.hidden_matches(club))
    yield from _delete(club.assignments.all(), at_once=1)
    yield from _delete(club.members.filter(is_staff=False))
    # Found once, since no index leads to them.
    matches = list(archiving.hidden_matches(club).values_list("pk", flat=True))
    for start in range(0, len(matches), ROWS_AT_ONCE):
        some = matches[start : start + ROWS_AT_ONCE]
        yield from _delete(Game.objects.filter(match__in=some))
        yield from _delete(Match.objects.filter(pk__in=some))
    yield from _erase_private(club) if club.is_private else _release_public(club)


def _erase_private(club: Club) -> Iterator[None]:
    versions = Version.objects.filter(bot__club=club)
    yield from _delete(club.tournaments.all(), at_once=1)
    yield from _delete(HumanGame.objects.filter(version__in=versions))
    yield from _delete(Run.objects.filter(opponent__in=versions))
    yield from _delete(Tally.objects.filter(Q(south__in=versions) | Q(north__in=versions)))
    drop_scales(club.pk)
    for bot in club.bots.all():
        with transaction.atomic():
            stored_sources.check_later(bot.versions.values_list("digest", flat=True))
            bot.versions.all().delete()
            bot.delete()
        yield


def _release_public(club: Club) -> Iterator[None]:
    """Its games are public and rated. They stay, with their events, as a deleted bot's do."""
    for bot in club.bots.filter(is_deleted=False):
        delete_bot(bot)
        yield
    yield from _delete(club.tournaments.filter(matches=None), at_once=1)
    with transaction.atomic():
        # A bot that was deleted earlier kept the sources that it had handed in.
        digests = Version.objects.filter(bot__club=club).values_list("digest", flat=True)
        stored_sources.check_later(digests)
        club.tournaments.update(club=None, revision=F("revision") + 1)
        club.bots.update(club=None)


def _delete(rows: QuerySet[Any], at_once: int | None = None) -> Iterator[None]:
    while ids := list(rows.order_by().values_list("pk", flat=True)[: at_once or ROWS_AT_ONCE]):
        rows.model.objects.filter(pk__in=ids).only("pk").delete()
        yield
