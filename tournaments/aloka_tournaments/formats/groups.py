"""A round robin split into groups, in each of which everyone meets everyone."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from aloka_engines.messages import N_
from aloka_tournaments.formats.errors import FieldError
from aloka_tournaments.formats.options import Option
from aloka_tournaments.formats.round_robin import RoundRobin
from aloka_tournaments.formats.values import Field, Meeting, Pairing, Standing


def group_count(field: Field) -> int:
    """A field can shrink after its groups were chosen, and a group needs two entrants."""
    return max(1, min(field.groups or 1, field.size // 2))


def group_of(entrant: int, count: int) -> int:
    """The seeds are dealt from the first group to the last, then back, and so on."""
    lap, step = divmod(entrant, count)
    return count - 1 - step if lap % 2 else step


def members(field: Field) -> list[list[int]]:
    count = group_count(field)
    groups: list[list[int]] = [[] for _ in range(count)]
    for entrant in range(field.size):
        groups[group_of(entrant, count)].append(entrant)
    return groups


def group_name(group: int | None) -> str | None:
    """A to Z, then AA, as a spreadsheet's columns."""
    if group is None:
        return None
    laps, letter = divmod(group, len(ascii_uppercase))
    return f"{group_name(laps - 1) if laps else ''}{ascii_uppercase[letter]}"


def points_per_game(standing: Standing, games_per_match: int) -> float:
    """Groups may differ in size, so their totals cannot be compared."""
    return standing.points / (standing.played * games_per_match or 1)


def rank_across_groups(field: Field, table: list[Standing]) -> list[Standing]:
    """`table` ranks the field as one round robin.

    Only group mates have met, so it already has each group in its right order.
    """
    count = group_count(field)
    if count == 1:
        return table
    taken: Counter[int] = Counter()
    placed = []
    for standing in table:
        group = group_of(standing.entrant, count)
        taken[group] += 1
        placed.append(standing._replace(group=group, place=taken[group]))
    placed.sort(
        key=lambda each: (
            each.withdrawn,
            each.place,
            -points_per_game(each, field.games_per_match),
            each.entrant,
        )
    )
    return [each._replace(rank=rank) for rank, each in enumerate(placed, 1)]


_ONE_GROUP = RoundRobin()


class GroupedRoundRobin(RoundRobin):
    """With no groups, the whole field is one."""

    options = (
        Option(
            name="groups",
            type=int,
            label=N_("Groups"),
            hint=N_("Leave it empty for one table. Groups are balanced by seed."),
            misplaced=N_("Only a round robin can be split into groups."),
            out_of_range=N_("A round robin has from 1 group to half as many as it has entrants."),
        ),
    )

    def check(self, field: Field) -> None:
        super().check(field)
        if field.groups and field.groups > field.size // 2:
            raise FieldError(
                N_(
                    "A group needs at least 2 entrants. With %(size)d entrants, the number of "
                    "groups can be at most %(most)d."
                ),
                "groups",
                size=field.size,
                most=field.size // 2,
            )

    def match_count(self, field: Field) -> int:
        return sum(_ONE_GROUP.match_count(Field(len(group))) for group in members(field))

    def round_count(self, field: Field) -> int:
        return max(_ONE_GROUP.round_count(Field(len(group))) for group in members(field))

    def round_pairings(self, field: Field, number: int) -> list[Pairing]:
        couples = [
            (group[pairing.first], group[pairing.second])
            for group in members(field)
            if number <= _ONE_GROUP.round_count(Field(len(group)))
            for pairing in _ONE_GROUP.round_pairings(Field(len(group)), number)
            if pairing.second is not None
        ]
        return [
            Pairing("main", number, slot, *couple)
            for slot, couple in enumerate(couples)
            if field.withdrawn.isdisjoint(couple)
        ]

    def standings(self, field: Field, meetings: Sequence[Meeting]) -> list[Standing]:
        return rank_across_groups(field, super().standings(field, meetings))
