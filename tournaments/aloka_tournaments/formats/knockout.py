"""What the elimination formats share: a bracket of boxes, filled in from the results."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from aloka_tournaments.formats.format import Format
from aloka_tournaments.formats.scores import Score, add_up, rank
from aloka_tournaments.formats.values import (
    Field,
    Measures,
    Meeting,
    Pairing,
    Place,
    Points,
    Side,
    Slot,
    Source,
    Standing,
)

# A level match gets this many more pairs, one at a time, and then goes to the higher seed.
EXTRA_PAIRS = 3


class Box(NamedTuple):
    """A match of the bracket's plan. Each feed is a seed or an earlier match."""

    place: Place
    feeds: tuple[int | Source, int | Source]
    # The box is dropped if the match that feeds it is won by that match's top side.
    if_needed: bool = False


def winner_of(place: Place) -> Source:
    return Source(place, "winner")


def loser_of(place: Place) -> Source:
    return Source(place, "loser")


def depth_for(size: int) -> int:
    """The rounds of the smallest bracket that holds the field."""
    return (size - 1).bit_length()


def main_bracket(depth: int) -> Iterator[Box]:
    """Best meets worst in each round, so seeds past the field's end are byes for the top ones."""
    seeds = [0]
    for _ in range(depth):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    feeds: Sequence[int | Source] = seeds
    for number in range(1, depth + 1):
        boxes = [
            Box(Place("main", number, slot), (feeds[2 * slot], feeds[2 * slot + 1]))
            for slot in range(len(feeds) // 2)
        ]
        yield from boxes
        feeds = [winner_of(box.place) for box in boxes]


class Knockout(Format):
    view = "bracket"
    pace = "by-match"
    knockout = True

    @abstractmethod
    def plan(self, field: Field) -> Sequence[Box]:
        """Every box, each after those that feed it."""

    def conclude(self, pairing: Pairing, points: Points, extra_pairs: int = 0) -> Meeting | None:
        if points[0] != points[1]:
            return super().conclude(pairing, points)
        return (
            Meeting(pairing, points, _higher_seed(pairing)) if extra_pairs >= EXTRA_PAIRS else None
        )

    def walkover(self, field: Field, pairing: Pairing) -> Meeting | None:
        meeting = super().walkover(field, pairing)
        if meeting is not None and meeting.winner is None:
            # Nobody is left in this match. Whoever goes on gives the next opponent a walkover.
            return meeting._replace(winner=_higher_seed(pairing))
        return meeting

    def next_pairings(self, field: Field, meetings: Sequence[Meeting]) -> list[Pairing]:
        waiting = (slot for slot in self.slots(field, meetings) if slot.meeting is None)
        return [pairing for slot in waiting if (pairing := _pairing_in(slot))]

    def slots(self, field: Field, meetings: Sequence[Meeting]) -> list[Slot]:
        recorded = {meeting.pairing.place: meeting for meeting in meetings}
        slots: dict[Place, Slot] = {}
        # The winner and the loser of each settled box, where None is nobody.
        outcomes: dict[Place, tuple[int | None, int | None]] = {}

        def side(feed: int | Source) -> Side:
            if isinstance(feed, int):
                if feed >= field.size:
                    return Side(None, None, True)
                return Side(field.draw[feed] if field.draw else feed, None, False)
            if feed.place in outcomes:
                entrant = outcomes[feed.place][feed.takes == "loser"]
                return Side(entrant, feed, entrant is None)
            top, bottom = slots[feed.place].sides
            return Side(None, feed, feed.takes == "loser" and (top.empty or bottom.empty))

        for place, feeds, if_needed in self.plan(field):
            top, bottom = side(feeds[0]), side(feeds[1])
            decided = if_needed and top.entrant is not None
            if decided and top.source and top.entrant == slots[top.source.place].sides[0].entrant:
                continue
            slot = slots[place] = Slot(*place, (top, bottom), recorded.get(place), if_needed)
            if top.empty and bottom.empty:
                outcomes[place] = (None, None)
            elif pairing := _pairing_in(slot):
                # A walkover is certain before it is recorded, so what follows need not wait.
                meeting = slot.meeting or self.walkover(field, pairing)
                if meeting and meeting.finished:
                    loser = pairing.second if meeting.winner == pairing.first else pairing.first
                    outcomes[place] = (meeting.winner, loser)
        return list(slots.values())

    def standings(self, field: Field, meetings: Sequence[Meeting]) -> list[Standing]:
        scores = add_up(field.size, meetings)
        merits = self._merits(field, meetings, scores)
        eliminated = {entrant for entrant, merit in merits.items() if not merit[0]}
        return rank(field, scores, merits.__getitem__, eliminated=eliminated)

    def measures(
        self, field: Field, table: Sequence[Standing], meetings: Callable[[], Sequence[Meeting]]
    ) -> Measures:
        played = meetings()
        merits = self._merits(field, played, add_up(field.size, played))
        return {each: {"round": merit[:-1], "margin": merit[-1]} for each, merit in merits.items()}

    def _merits(
        self, field: Field, meetings: Sequence[Meeting], scores: Sequence[Score]
    ) -> dict[int, tuple[float, ...]]:
        """Each begins with whether the entrant is still in, and ends with its narrow defeat."""
        furthest = {
            side.entrant: slot
            for slot in self.slots(field, meetings)
            for side in slot.sides
            if side.entrant is not None
        }
        beaten_by = {
            entrant: abs(meeting.points[0] - meeting.points[1])
            for entrant, slot in furthest.items()
            if (meeting := slot.meeting) and meeting.points and meeting.winner != entrant
        }
        for_third = {entrant for entrant, slot in furthest.items() if slot.section == "third"}
        eliminated = beaten_by.keys() | for_third

        def merit(entrant: int) -> tuple[float, ...]:
            reached = furthest[entrant].round
            if entrant not in eliminated:
                return (True, -scores[entrant].lost, reached)
            margin = beaten_by.get(entrant)
            return (False, reached, entrant not in for_third, margin is None, -(margin or 0))

        return {entrant: merit(entrant) for entrant in furthest}


def _higher_seed(pairing: Pairing) -> int:
    return pairing.first if pairing.second is None else min(pairing.first, pairing.second)


def _pairing_in(slot: Slot) -> Pairing | None:
    """The box's match or bye, once no side of it is waiting."""
    top, bottom = slot.sides
    if top.empty:
        top, bottom = bottom, top
    if top.entrant is None or (bottom.entrant is None and not bottom.empty):
        return None
    return Pairing(slot.section, slot.round, slot.slot, top.entrant, bottom.entrant)
