"""People, bots and tournaments for tests that need no worker.

Games are stored by the real code and follow the real rules, but are made up here: random moves,
and a resignation when the wrong side would win.
"""

import random
from datetime import timedelta
from functools import cached_property
from itertools import count
from types import SimpleNamespace

import pytest
from django.db.models import Q
from django.utils import timezone

from aloka.accounts.models import User
from aloka_engines import get_ruleset
from aloka_engines.records import GameRecord
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.uploads import Upload
from aloka_tournaments.bots import builds, managing, stored_sources, uploads
from aloka_tournaments.events import starting
from aloka_tournaments.events.setting_up import create_tournament
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.jobs import leases
from aloka_tournaments.ladder import refitting
from aloka_tournaments.matches import challenge_results, results
from aloka_tournaments.models import Bot, Match, Slice, Version, Worker
from aloka_tournaments.orders.building import BuildOutcome

PASSWORD = "a long way to Kampala"


def older_wins(south, north):
    return "S" if south.pk < north.pk else "N"


def always_draw(south, north):
    return "draw"


class Cast:
    def __init__(self):
        self.chance = random.Random(1)
        self._numbers = count(1)
        self.worker = Worker.objects.create(
            name="cast",
            machine="cast",
            cores=2,
            slots=2,
            sandbox="bubblewrap",
            toolchains={
                name: {"title": name, "version": "1.0", "flags": "-O2"} for name in LANGUAGES
            },
            seen_at=timezone.now() + timedelta(days=1),
        )

    def lose_language(self, name):
        del self.worker.toolchains[name]
        self.worker.save(update_fields=["toolchains"])

    def user(self, name, **fields):
        return User.objects.create_user(name, password=PASSWORD, **fields)

    @cached_property
    def owner(self):
        return self.user("owner")

    @cached_property
    def other(self):
        return self.user("other")

    @cached_property
    def organiser(self):
        return self.user("organiser", is_organiser=True)

    def version(self, name=None, *, owner=None, ruleset="awale", ready=True, **fields):
        """The next version of that bot, by default `owner`'s. A ready one becomes active."""
        number = next(self._numbers)
        bot, _ = Bot.objects.get_or_create(
            owner=owner or self.owner,
            ruleset=ruleset,
            name=name or f"bot-{number}",
            is_deleted=False,
        )
        source = f"print({number})\n".encode()
        defaults = {
            "status": Version.Status.READY if ready else Version.Status.FAILED,
            "state": Version.State.DONE,
            "filename": "bot.py",
            "language": "python",
            "queue": f"builds.{fields.get('language', 'python')}",
            "dialect": "aloka",
            "log": f"The build log of upload {number}.",
        }
        version = bot.versions.create(
            number=uploads.next_number(bot),
            digest=stored_sources.store_source(source),
            size=len(source),
            **defaults | fields,
        )
        if version.status == Version.Status.READY:
            managing.activate(version)
            bot.refresh_from_db()
        return version

    def upload(self, name=None, *, owner=None, filename="bot.py"):
        """A version that waits for its build."""
        number = next(self._numbers)
        file = Upload(filename, f"// int main() {{}} {number}\n".encode())
        owner, name = owner or self.owner, name or f"bot-{number}"
        return uploads.upload_version(owner.pk, name, "awale", file, exempt=True)

    def build(self, version, *, passed=True):
        """Store the outcome of a build that is queued."""
        builds.store(self.claim(version), BuildOutcome(passed, "Built.", dialect="aloka"))
        version.refresh_from_db()
        return version

    def tournament(self, entrants=4, *, start=True, **terms):
        """`entrants` is a list of versions, or how many to make."""
        terms = Terms.from_columns(**{"name": "Spring Cup"} | terms)
        if isinstance(entrants, int):
            entrants = [self.version(ruleset=terms.ruleset) for _ in range(entrants)]
        tournament = create_tournament(self.organiser.pk, terms, entrants)
        return starting.start(tournament) if start else tournament

    def play(self, tournament=None, *, matches=None, judge=older_wins, **record):
        """Play what is queued, to the end or for so many `matches`, and bring ratings up to date.

        Without a tournament, that is challenges and the ladder. `record` overrides fields.
        """
        is_queued = Q(state=Match.State.QUEUED) | Q(slices__state=Match.State.QUEUED)
        queued = Match.objects.filter(is_queued, tournament=tournament)
        scales, played = set(), 0
        while played != matches and (match := queued.order_by("pk").first()):
            self.play_slice(match, judge=judge, **record)
            scales.add(match.scale)
            played += Match.objects.filter(pk=match.pk, state=Match.State.DONE).count()
        for scale in scales:
            refitting.refit(scale)
        if tournament:
            tournament.refresh_from_db()
        return tournament

    def play_slice(self, match, *, pairs=None, judge=older_wins, **record):
        """So many pairs, or all that are left. For a challenge, that can take several slices."""
        match.refresh_from_db()
        if match.kind != Match.Kind.CHALLENGE:
            return self.store(match, self.games(match, pairs=pairs, judge=judge, **record))
        left = pairs or match.pairs
        while left and (piece := self.next_slice(match)):
            count = min(left, piece.end_pair - piece.first_pair)
            self.store(match, self.games(match, pairs=count, judge=judge, **record))
            left -= count
        return None

    def store(self, match, games):
        """As the next games of that match."""
        if match.kind == Match.Kind.CHALLENGE:
            challenge_results.store(self.claim(self.next_slice(match)), games)
        else:
            results.store_games(self.claim(match), games)

    def next_slice(self, match):
        return match.slices.filter(state=Slice.State.QUEUED).order_by("first_pair").first()

    def claim(self, job):
        """As a worker would, but with no lease to renew and no net under the test."""
        job.refresh_from_db()
        return leases.claim_job(type(job), job.pk, job.token)

    def games(self, match, *, pairs=None, judge=older_wins, **record):
        pairs = pairs or max(match.pairs - match.pairs_played, 1)
        return [
            self._game(match, first_is_south, judge, record)
            for _ in range(pairs)
            for first_is_south in (True, False)
        ]

    def _game(self, match, first_is_south, judge, overrides):
        south, north = (
            (match.first, match.second) if first_is_south else (match.second, match.first)
        )
        result = judge(south, north)
        state, moves = get_ruleset(match.ruleset).start(), []
        while state.result is None:
            moves.append(self.chance.choice(state.legal_moves()))
            before, state = state, state.play(moves[-1])
        if state.result != result:
            state, moves = before, moves[:-1]
        moves = overrides.get("moves", moves)
        fields = {
            "seed": self.chance.getrandbits(31),
            "time_control": match.time_control,
            "moves": moves,
            "times_ms": [round(self.chance.uniform(1, 90), 1) for _ in moves],
            "comments": [""] * len(moves),
            "result": result,
            "reason": "rules" if state.result else "resign",
            "scores": tuple(state.scores),
        }
        return SimpleNamespace(
            record=GameRecord(match.ruleset, south.bot.name, north.bot.name, **fields | overrides),
            first_is_south=first_is_south,
            logs={"S": "What South muttered.", "N": "What North muttered."},
            inputs={seat: f"game {match.ruleset} {seat} 1 100ms\n" for seat in "SN"},
        )


@pytest.fixture
def cast(db):
    return Cast()
