"""Takes back what a key has played and built, once an operator no longer trusts it.

What nothing rests on yet is done again. The rest stays on the site, marked as void and not rated.
Games are marked last, so a run that was interrupted can be repeated.
"""

import json
import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from aloka_tournaments.clubs.assignments import grading
from aloka_tournaments.events import format_values, news, next_matches, scoresheets
from aloka_tournaments.events.revisions import begin_play_change, raise_revisions_showing
from aloka_tournaments.folders import data_folder
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.formats.format import FixedFormat
from aloka_tournaments.jobs import faults
from aloka_tournaments.keyed import keys
from aloka_tournaments.ladder import counting
from aloka_tournaments.matches.totals import counted_games, first_points
from aloka_tournaments.models import (
    Analysis,
    Assignment,
    CheckResult,
    Game,
    Job,
    Match,
    PositionStudy,
    SeenGame,
    Slice,
    Tournament,
    Version,
    WorkerKey,
)
from aloka_tournaments.refusals import RefusedError

_MATCHES_NAMED = 20
_GAMES_AT_ONCE = 200
_UNBEGUN = {"state": Job.State.WAITING, "token": "", "due_at": None, "attempts": 0}


def games_of(key: WorkerKey, since: datetime | None = None) -> QuerySet[Game]:
    games = Game.objects.filter(worker_key=key)
    return games.filter(played_at__gte=since) if since else games


def builds_of(key: WorkerKey, since: datetime | None = None) -> QuerySet[Version]:
    built = Version.objects.filter(worker_key=key, state=Job.State.DONE, bot__is_deleted=False)
    is_recent = Q(created_at__gte=since) | Q(stopped_building_at__gte=since) if since else Q()
    return built.filter(is_recent)


@dataclass
class Voiding:
    """Call `run`, then read the rest."""

    key: WorkerKey
    since: datetime | None = None

    again: Counter[str] = field(default_factory=Counter)
    """How many are done again, of each kind."""
    marked: int = 0
    """Games that stay, as void."""
    standing: list[Match] = field(default_factory=list)
    """Matches whose result rests on void games, except the ladder's."""
    removed: int = 0
    archive: Path | None = None
    """The file that holds the games that were removed."""

    def run(self) -> None:
        keys.revoke(self.key)
        games = games_of(self.key, self.since).filter(is_void=False)
        matches = Match.objects.filter(pk__in=games.values("match")).order_by("pk")
        for match in list(matches.exclude(tournament=None)):
            self._rewind(match, games)
        uncounted = Slice.objects.filter(worker_key=self.key, state=Job.State.DONE).values("match")
        challenges = Match.objects.filter(Q(pk__in=matches) | Q(pk__in=uncounted))
        for match in list(challenges.filter(kind=Match.Kind.CHALLENGE)):
            self._restart(match)
        results = CheckResult.objects.filter(match__in=matches)
        for assignment in list(Assignment.objects.filter(checks__results__in=results).distinct()):
            self._regrade(assignment, results)
        self._rebuild()
        self._reanalyse()

        self.standing = list(
            matches.exclude(kind="ladder").exclude(kind="check", check_result=None)
        )
        self._tell_organisers()
        while ids := list(games.order_by("pk").values_list("pk", flat=True)[:_GAMES_AT_ONCE]):
            counting.void_games(Game.objects.filter(pk__in=ids))
            self.marked += len(ids)

    def _tell_organisers(self) -> None:
        """They do not see the command's output, so an event's faults name its matches."""
        links = defaultdict(list)
        for match in self.standing:
            if match.tournament_id:
                links[match.tournament_id].append(f"/matches/{match.pk}/")
        for event, its_links in links.items():
            more = len(its_links) - _MATCHES_NAMED
            named = ", ".join(its_links[:_MATCHES_NAMED]) + (
                f" and {more} more" if more > 0 else ""
            )
            message = (
                f"These matches rest on games that are void: {named}. Their results stand, "
                "and they are not played again. To correct them, run the event again."
            )
            faults.record_fault(f"key {self.key.name}", message, event, self.key.name)

    @transaction.atomic
    def _rewind(self, match: Match, void: QuerySet[Game]) -> None:
        """To before the first pair that the key played."""
        assert match.tournament_id
        tournament = begin_play_change(match.tournament_id)
        match = Match.objects.select_for_update(no_key=True).get(pk=match.pk)
        first = void.filter(match=match).aggregate(first=Min("number"))["first"]
        if first is None or not _can_rewind(tournament, match):
            return
        was_done, before = match.state == Job.State.DONE, match.games_played
        match.pairs_played = (first - 1) // 2
        self._remove(match)
        won = sum(first_points(match, game) for game in counted_games(match))
        Match.objects.filter(pk=match.pk).update(
            **_UNBEGUN,
            pairs_played=match.pairs_played,
            first_points=won,
            second_points=match.games_played - won,
            winner=None,
            finished_at=None,
        )
        news.take_in(tournament)  # Its own games may be among them.
        if not tournament.hidden:
            tournament.games_played -= before - match.games_played
            tournament.matches_played -= was_done
        scoresheets.forget(tournament)
        next_matches.advance(tournament)
        self.again["matches"] += 1

    @transaction.atomic
    def _restart(self, match: Match) -> None:
        """A challenge keeps only running totals, so it cannot go back to its middle."""
        unfinished = Match.objects.filter(pk=match.pk, state__in=Match.UNFINISHED)
        nothing = dict.fromkeys(("pairs_played", "pairs_dealt", "first_points", "second_points"), 0)
        if unfinished.update(**_UNBEGUN, **nothing, totals=None):
            match.pairs_played = 0
            match.slices.all().delete()
            SeenGame.objects.filter(match=match).delete()
            self._remove(match)
            self.again["challenges"] += 1

    @transaction.atomic
    def _regrade(self, assignment: Assignment, results: QuerySet[CheckResult]) -> None:
        try:
            grading.lock(assignment)
        except RefusedError:  # Its club is archived.
            return
        rows = results.filter(for_check__assignment=assignment, ruling=None)
        playable = [
            row
            for row in rows.select_related("submission__version__bot", "for_check__opponent__bot")
            if grading.can_play(row.submission) and grading.can_oppose(row.for_check.opponent)
        ]
        grading.drop(CheckResult.objects.filter(pk__in=[row.pk for row in playable]))
        if any(row.is_final for row in playable):
            assignment.regraded_at = timezone.now()
            assignment.save(update_fields=["regraded_at"])
        grading.advance(assignment)
        self.again["checks"] += len(playable)

    def _rebuild(self) -> None:
        """One that passed keeps its plan, which the site has checked against its upload."""
        failed = builds_of(self.key, self.since).filter(status=Version.Status.FAILED)
        for version in list(failed.select_related("bot").defer("log")):
            self.again["builds"] += failed.filter(pk=version.pk).update(
                **_UNBEGUN, status=Version.Status.BUILDING, stopped_building_at=None, log=""
            )
            raise_revisions_showing(version.bot)

    def _reanalyse(self) -> None:
        for model in (Analysis, PositionStudy):
            done = model.objects.filter(worker_key=self.key, state=Job.State.DONE)
            recent = done.filter(created_at__gte=self.since) if self.since else done
            self.again["analyses"] += recent.update(**_UNBEGUN, answer=None)

    def _remove(self, match: Match) -> None:
        """The games past `match.pairs_played`, whoever played them. They are saved first."""
        late = match.games.filter(number__gt=match.games_played).order_by("number")
        if self.archive is None:
            name = f"{self.key.name}-{timezone.now():%Y%m%d-%H%M%S}.jsonl"
            self.archive = data_folder() / "voided" / name
            self.archive.parent.mkdir(mode=0o700, exist_ok=True)
        while games := list(late.select_related("south_bot", "north_bot")[:_GAMES_AT_ONCE]):
            with self.archive.open("a", encoding="utf-8") as file:
                file.writelines(json.dumps(game.published()) + "\n" for game in games)
                file.flush()
                os.fsync(file.fileno())
            counting.remove_games(Game.objects.filter(pk__in=[game.pk for game in games]))
            self.removed += len(games)


def _can_rewind(tournament: Tournament, match: Match) -> bool:
    """Not once the result has decided who meets next, or has been revealed."""
    if not tournament.is_under_way or match.state == Job.State.CANCELLED:
        return False
    if match.state != Job.State.DONE:
        return True
    withdrawn = format_values.field_of(tournament).withdrawn
    return (
        isinstance(FORMATS[tournament.format], FixedFormat)
        and match.is_hidden == tournament.hidden
        and not match.is_walkover
        and match.first_seed not in withdrawn
        and match.second_seed not in withdrawn
    )
