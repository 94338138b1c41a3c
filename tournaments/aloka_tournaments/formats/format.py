"""What every format can do, and the part that formats with a fixed schedule share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from aloka_engines.messages import N_
from aloka_tournaments.formats.errors import FieldError
from aloka_tournaments.formats.options import Option
from aloka_tournaments.formats.values import (
    Field,
    Measures,
    Meeting,
    Pairing,
    Points,
    Slot,
    Standing,
)


class Format(ABC):
    """A format holds no state: each answer follows from the field and the meetings so far.

    A tournament is over when every meeting is finished and `next_pairings` offers nothing.
    """

    name: ClassVar[str]
    view: ClassVar[Literal["cross-table", "rounds", "bracket", "list"]]
    # When new pairings can appear: never after the start, after a whole round, after any match.
    pace: ClassVar[Literal["fixed", "by-round", "by-match"]]
    knockout: ClassVar[bool] = False
    seeded_by_rating: ClassVar[bool] = True
    # The names of the numbers in `Standing.tiebreaks`.
    tiebreaks: ClassVar[tuple[str, ...]] = ()
    options: ClassVar[tuple[Option, ...]] = ()

    def check(self, field: Field) -> None:
        """Raise FieldError, in words for an organiser, if this field cannot play this format."""
        if field.size < 2:
            raise FieldError(N_("A tournament needs at least 2 entrants."))

    @abstractmethod
    def match_count(self, field: Field) -> int:
        """How many matches are played if nobody withdraws, without byes or a second final."""

    @abstractmethod
    def next_pairings(self, field: Field, meetings: Sequence[Meeting]) -> list[Pairing]:
        """The pairings whose entrants are known and that are not among the meetings yet."""

    @abstractmethod
    def standings(self, field: Field, meetings: Sequence[Meeting]) -> list[Standing]:
        """Every entrant, best first, each with a rank of its own, at any stage of the event."""

    def measures(
        self, field: Field, table: Sequence[Standing], meetings: Callable[[], Sequence[Meeting]]
    ) -> Measures:
        """To explain a tie. The meetings are fetched only if needed: there may be a great many."""
        return {
            each.entrant: {
                "points": each.points,
                **dict(zip(self.tiebreaks, each.tiebreaks, strict=False)),
                "won": each.won,
            }
            for each in table
        }

    def slots(self, field: Field, meetings: Sequence[Meeting]) -> list[Slot]:
        """Every box of the bracket, each after its sources. Only knockouts have any."""
        return []

    def walkover(self, field: Field, pairing: Pairing) -> Meeting | None:
        """The result of a bye or of a match with a withdrawn entrant; None if it must be played."""
        present = [
            entrant
            for entrant in (pairing.first, pairing.second)
            if entrant is not None and entrant not in field.withdrawn
        ]
        if len(present) == 2:
            return None
        return Meeting(pairing, (0.0, 0.0), present[0] if present else None)

    def conclude(self, pairing: Pairing, points: Points, extra_pairs: int = 0) -> Meeting | None:
        """The result of a match whose games are all played; None if it needs one more pair."""
        if points[0] == points[1]:
            return Meeting(pairing, points)
        return Meeting(pairing, points, pairing.first if points[0] > points[1] else pairing.second)


class FixedFormat(Format):
    """A schedule that no result changes. A large one is best taken a round at a time."""

    pace = "fixed"

    @abstractmethod
    def round_count(self, field: Field) -> int: ...

    @abstractmethod
    def round_pairings(self, field: Field, number: int) -> list[Pairing]:
        """The matches of one round, counted from 1, less those of withdrawn entrants."""

    def next_pairings(self, field: Field, meetings: Sequence[Meeting]) -> list[Pairing]:
        taken = {meeting.pairing for meeting in meetings}
        return [
            pairing
            for number in range(1, self.round_count(field) + 1)
            for pairing in self.round_pairings(field, number)
            if pairing not in taken
        ]
