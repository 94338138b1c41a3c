"""A version that no longer builds, though nothing has changed on our side, leaves all play.

A Makefile can arrange that. Waiting for it, as for a fault, would hold up its tournaments for ever.
"""

import logging

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from aloka_tournaments.bots.managing import lock_bot
from aloka_tournaments.editor import run_queue
from aloka_tournaments.events import format_values, next_matches
from aloka_tournaments.events.entrants import disqualifying
from aloka_tournaments.events.revisions import (
    begin_play_change,
    entries_in_lock_order,
    raise_revisions_showing,
)
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.jobs.faults import record_fault
from aloka_tournaments.ladder.scales import record_change
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import (
    Bot,
    Entry,
    HumanGame,
    Job,
    Match,
    Run,
    Tournament,
    Version,
)
from aloka_tournaments.notifications import of_bots
from aloka_tournaments.stored_text import storable

logger = logging.getLogger(__name__)

_HEADING = (
    "This version stopped building, with the same toolchain and limits with which it passed. Its "
    "unfinished matches went to its opponents as walkovers, which are not rated."
)


@transaction.atomic
def withdraw(version_id: int, log: str, job: Job | None = None) -> None:
    """Safe to call again, as two workers may find it out at once. `job` is where it was found."""
    version = Version.objects.select_related("bot").get(pk=version_id)
    if isinstance(job, Match) and job.is_hidden:
        _give_hidden_walkover(job, version)
        return
    entries = version.entries.filter(status=Entry.Status.ENTERED)
    # An open tournament leaves it out as it starts, unless its owner has sent a fix by then.
    begun = entries.exclude(tournament__status=Tournament.Status.OPEN)
    for entry in entries_in_lock_order(begun):
        disqualifying.remove_entrant(entry, Entry.Status.UNBUILDABLE)
    _end_casual_games(version)

    # Or a promotion could make it active between these two changes.
    lock_bot(version.bot_id)
    record_change(version.bot.scale)  # Before the version, which is the order of counting games.
    Bot.objects.filter(active_version=version).update(active_version=None)
    is_news = Version.objects.filter(pk=version.pk, status=Version.Status.READY).update(
        status=Version.Status.FAILED,
        stopped_building_at=timezone.now(),
        notice="",
        log="" if version.bot.is_deleted else storable(f"{_HEADING}\n\n{log}"),
    )
    if is_news:
        logger.warning("A version stopped building", extra={"version": version.pk})
        transaction.on_commit(lambda: raise_revisions_showing(version.bot))
        of_bots.stopped_building(version)


def latest() -> QuerySet[Version]:
    stopped = Version.objects.filter(stopped_building_at__isnull=False, bot__is_deleted=False)
    return stopped.select_related("bot").defer("log").order_by("-stopped_building_at")


def _give_hidden_walkover(match: Match, version: Version) -> None:
    """Any notice would tell that the version had reached this match. So it loses only this one."""
    assert match.tournament_id is not None
    tournament = begin_play_change(match.tournament_id)
    seed = match.first_seed if match.first_id == version.pk else match.second_seed
    assert seed is not None
    field = format_values.plan_field(tournament, tournament.size, frozenset([seed]))
    meeting = FORMATS[tournament.format].walkover(field, format_values.pairing_of(match))
    assert meeting is not None
    over = {"state": Match.State.DONE, "token": "", "due_at": None, "is_walkover": True}
    row = Match.objects.filter(pk=match.pk, state__in=Match.UNFINISHED)
    if row.update(**over, **next_matches.final_fields(match, meeting)):
        message = f"{version} stopped building. The match went to its opponent as a walkover."
        record_fault(match.title, message, tournament.pk, match.worker)
        next_matches.advance(Tournament.objects.get(pk=tournament.pk))


def _end_casual_games(version: Version) -> None:
    over = {"state": Match.State.DONE, "token": "", "due_at": None}
    casual = Match.objects.filter(tournament=None, state__in=Match.UNFINISHED)
    for own, other in (("first", "second"), ("second", "first")):
        matches = casual.filter(**{own: version})
        matches.filter(kind=Match.Kind.CHALLENGE).update(
            **over, is_walkover=True, winner=F(other), finished_at=timezone.now()
        )
        dispatch.cancel(matches)
    run_queue.cancel(Run.objects.filter(opponent=version))
    HumanGame.objects.filter(version=version, result="").update(
        **over, result=F("seat"), reason="crash", detail=f"{version.bot.name} stopped building"
    )
