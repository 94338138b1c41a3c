"""Lets the checks of assignments into the queue, in turn by team, and bounds their retries."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q

from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.jobs import leases, queues
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.models import Match

MOST_TRIES = 2 * leases.MAX_ATTEMPTS
"""In a row, for one pair. With the pauses between them, they take about nine minutes."""
OUT_OF_TRIES = Q(kind=Match.Kind.CHECK, state=Match.State.STALLED, attempts__gte=MOST_TRIES)


def dispatch(window: int, capacity: Capacity) -> None:
    """A team has one bot in play for an assignment, so the bot stands for the team."""
    checks = Match.objects.filter(tournament=None, kind=Match.Kind.CHECK, queue__in=capacity.queues)
    # One query, so that two who dispatch at once choose the same matches.
    moving = checks.filter(state__in=(Match.State.WAITING, *Match.IN_FLIGHT))
    matches = list(moving.only("state", "queue", "turn", "graded_bot"))
    waiting = [match for match in matches if match.state == Match.State.WAITING]
    cores = Counter(match.graded_bot_id for match in matches if match.state in Match.IN_FLIGHT)
    last_turn: Counter[int | None] = Counter()
    for match in matches:
        last_turn[match.graded_bot_id] = max(match.turn, last_turn[match.graded_bot_id])

    def place(match: Match) -> tuple[int, ...]:
        return cores[match.graded_bot_id], last_turn[match.graded_bot_id], match.pk

    while waiting and cores.total() < window:
        match = min(waiting, key=place)
        waiting.remove(match)
        cores[match.graded_bot_id] += 1
        last_turn[match.graded_bot_id] = turn = 1 + max(last_turn.values())
        queues.queue_row(match, checks.filter(pk=match.pk, state=Match.State.WAITING), turn=turn)


def fair_pairs(played: Sequence[PlayedGame]) -> Sequence[PlayedGame]:
    """Those before the first pair with a starved game, which is played again as after a fault."""
    starved = next((n for n, game in enumerate(played) if game.record.starved), len(played))
    if starved < 2:
        raise SandboxFaultError("Other programs kept a bot from its core in a graded game.")
    return played[: starved - starved % 2]


def is_given_up(match: Match) -> bool:
    is_out_of_tries = match.state == Match.State.STALLED and match.attempts >= MOST_TRIES
    return is_out_of_tries or match.state == Match.State.CANCELLED
