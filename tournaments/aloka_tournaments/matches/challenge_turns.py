"""Deals the pairs of challenges to the cores, a slice at a time.

Each free core goes to the user who has the fewest, so one challenge alone gets them all. Among
equals it goes to the one who has had the least time. A test or a slow challenge gets only the cores
that tournaments, checks and newcomers on the ladder leave. Short challenges may always have half.
"""

import math
from collections import Counter, defaultdict

from django.db import transaction
from django.db.models import BooleanField, Count, ExpressionWrapper, Q
from django.db.models.functions import Now

from aloka_tournaments.arena.limits import stored_time_control
from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.ladder.time_controls import ladder_time
from aloka_tournaments.models import Match, Slice

# Most slices end by themselves in this time. A longer one is taken back if its core is wanted.
_GRACE_SECONDS = 5
# Slices that end before an earlier one wait in the database, so their number is bounded.
_SLICES_AHEAD_FOR_EACH_CORE = 16
_TRIES = 4
_PLIES_IN_A_PAIR = 200

# A ladder match's `slot` is the number of ladder games of its newer version.
OF_A_NEWCOMER = Q(kind=Match.Kind.LADDER, slot__lt=60)


class _OvertakenError(Exception):
    """Another process dealt at the same moment, so what was read is out of date."""


def dispatch(capacity: Capacity) -> int:
    """Returns how many cores the challenges have now."""
    for _try in range(_TRIES):
        unfinished = Match.objects.filter(
            tournament=None,
            kind=Match.Kind.CHALLENGE,
            state__in=Match.UNFINISHED,
            queue__in=capacity.queues,
        )
        challenges = {match.pk: match for match in unfinished.defer("totals")}
        if not challenges:
            return 0
        try:
            return _Dealer(challenges, capacity).deal()
        except _OvertakenError:
            continue
    return capacity.slots  # Others are busy dealing them.


def cores_left(capacity: Capacity) -> int:
    in_flight = Match.objects.filter(state__in=Match.IN_FLIGHT, queue__in=capacity.queues)
    ahead = in_flight.aggregate(
        events=Count("pk", filter=Q(kind__in=(Match.Kind.TOURNAMENT, Match.Kind.CHECK))),
        newcomers=Count("pk", filter=OF_A_NEWCOMER),
    )
    return int(max(capacity.slots - ahead["events"] - min(ahead["newcomers"], 1), 0))


class _Dealer:
    def __init__(self, challenges: dict[int, Match], capacity: Capacity) -> None:
        self._challenges = challenges
        self._slots = capacity.slots
        self._left = cores_left(capacity)
        self._slices: defaultdict[int, list[Slice]] = defaultdict(list)
        self._in_flight: list[Slice] = []
        """The oldest first."""
        self._long: set[Slice] = set()
        is_long = ExpressionWrapper(Q(sent_at__lt=queues.after(-_GRACE_SECONDS)), BooleanField())
        rows = Slice.objects.filter(match__in=challenges).defer("played")
        for piece in rows.annotate(is_long=is_long).order_by("sent_at", "first_pair"):
            self._slices[piece.match_id].append(piece)
            if piece.state in Slice.IN_FLIGHT:
                self._in_flight.append(piece)
                if piece.is_long:
                    self._long.add(piece)

    def deal(self) -> int:
        self._give_way_to_tournaments()
        while match := self._next_in_turn():
            self._send(match)
        return len(self._in_flight)

    def _most_for(self, match: Match) -> int:
        """It gets a core while all challenges together have fewer than this."""
        if match.sprt or _pair_ms(match.time_control) > _pair_ms(ladder_time(match.ruleset)):
            return self._left
        return max(self._left, math.ceil(self._slots / 2))

    def _give_way_to_tournaments(self) -> None:
        staying = list(self._in_flight)
        while over := [
            piece for piece in staying if len(staying) > self._most_for(self._match_of(piece))
        ]:
            piece = self._least_deserving(over)
            staying.remove(piece)
            self._take_back(piece)

    def _next_in_turn(self) -> Match | None:
        """The challenge for the next core, which may be taken from a user who has two more.

        A new challenge may also take one from a slower one, whose pair could last many minutes.
        """
        cores = Counter(map(self._user_of, self._in_flight))
        own_cores = Counter(piece.match_id for piece in self._in_flight)
        latest = self._latest_by_user()

        def place(match: Match) -> tuple[int, ...]:
            user = match.challenger_id
            return cores[user], latest[user].turn, own_cores[match.pk], match.turn, match.pk

        for match in sorted(filter(self._has_work, self._challenges.values()), key=place):
            room = self._most_for(match) - len(self._in_flight)
            if room > 0:
                return match
            richer = [
                piece
                for piece in self._in_flight
                if cores[self._user_of(piece)] - cores[match.challenger_id]
                > (0 if _is_new_and_quicker(match, self._match_of(piece)) else 1)
            ]
            if room == 0 and richer and self._take_back(self._least_deserving(richer)):
                return match
        return None

    def _latest_by_user(self) -> dict[int | None, Match]:
        by_turn = sorted(self._challenges.values(), key=lambda match: match.turn)
        return {match.challenger_id: match for match in by_turn}

    def _next_turn(self, match: Match) -> int:
        """Its user's time on the cores, with one more slice. Nobody starts behind all others."""
        latest = self._latest_by_user()
        own = latest.pop(match.challenger_id).turn
        begun = [
            other.turn - _pair_ms(other.time_control) for other in latest.values() if other.turn
        ]
        return max(own, min(begun, default=0)) + _pair_ms(match.time_control)

    def _has_work(self, match: Match) -> bool:
        states = [piece.state for piece in self._slices[match.pk]]
        if Slice.State.STALLED in states:
            return False  # The sweep tries that one again, and the rest would only stall too.
        may_go_on = len(states) < _SLICES_AHEAD_FOR_EACH_CORE * self._slots
        return Slice.State.WAITING in states or (may_go_on and _dealt(match) < match.pairs)

    def _least_deserving(self, slices: list[Slice]) -> Slice:
        """Of the user who has the most, the newest, since it loses the least work."""
        cores = Counter(map(self._user_of, slices))
        return max(reversed(slices), key=lambda piece: cores[self._user_of(piece)])

    def _take_back(self, piece: Slice) -> bool:
        """Its worker finds its claim lost, and the pair that it was playing is played later."""
        if piece not in self._long:
            return False
        row = Slice.objects.filter(
            pk=piece.pk, state__in=Slice.IN_FLIGHT, sent_at__lt=queues.after(-_GRACE_SECONDS)
        )
        if not row.update(state=Slice.State.WAITING, token="", due_at=None, attempts=0):
            raise _OvertakenError
        piece.state = Slice.State.WAITING
        self._in_flight.remove(piece)
        self._long.remove(piece)
        return True

    @transaction.atomic
    def _send(self, match: Match) -> None:
        slices, dealt = self._slices[match.pk], _dealt(match)
        if waiting := [piece for piece in slices if piece.state == Slice.State.WAITING]:
            piece = min(waiting, key=lambda piece: piece.first_pair)
        else:
            # The last pairs are spread over all the cores.
            pairs = min(match.slice_pairs, math.ceil((match.pairs - dealt) / self._slots))
            piece = Slice(match=match, queue=match.queue, first_pair=dealt, end_pair=dealt + pairs)
            dealt += pairs

        turn = self._next_turn(match)
        row = Match.objects.filter(pk=match.pk, turn=match.turn, state__in=Match.UNFINISHED)
        # Without a token, a challenge that an earlier release had in flight is no worker's.
        running = {"state": Match.State.RUNNING, "token": "", "due_at": None, "attempts": 0}
        if not row.update(turn=turn, pairs_dealt=dealt, **running):
            raise _OvertakenError
        if not waiting:
            piece.save(force_insert=True)
            slices.append(piece)
        unsent = Slice.objects.filter(pk=piece.pk, state=Slice.State.WAITING)
        if not queues.queue_row(piece, unsent, sent_at=Now()):
            raise _OvertakenError
        match.turn, match.pairs_dealt, piece.state = turn, dealt, Slice.State.QUEUED
        self._in_flight.append(piece)

    def _match_of(self, piece: Slice) -> Match:
        return self._challenges[piece.match_id]

    def _user_of(self, piece: Slice) -> int | None:
        return self._match_of(piece).challenger_id


def _pair_ms(time_control: str) -> int:
    """About the longest that a pair can take."""
    control = stored_time_control(time_control)
    return math.ceil(_PLIES_IN_A_PAIR * control.share_ms(control.base_ms))


def _is_new_and_quicker(match: Match, other: Match) -> bool:
    return not match.turn and _pair_ms(match.time_control) < _pair_ms(other.time_control)


def _dealt(match: Match) -> int:
    """Earlier releases played pairs without dealing them."""
    return max(match.pairs_dealt, match.pairs_played)
