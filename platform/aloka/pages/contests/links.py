"""Which contest a tournament belongs to, for the pages that lead to its front page."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from aloka_tournaments.events.stages.chain import MOST_EARLIER_STAGES
from aloka_tournaments.models import Tournament


class ContestLink(NamedTuple):
    pk: int
    name: str


def contests_of(tournaments: Collection[Tournament]) -> dict[int, ContestLink]:
    """By the tournament's id. One with no other stage and no front page is in no contest."""
    earliest = {each.pk: each.previous_id or each.pk for each in tournaments}
    climbing = {each.previous_id for each in tournaments if each.previous_id}
    for _level in range(MOST_EARLIER_STAGES):
        links = Tournament.objects.filter(pk__in=climbing).values_list("pk", "previous")
        if not (previous := {pk: before for pk, before in links if before}):
            break
        earliest = {pk: previous.get(stage, stage) for pk, stage in earliest.items()}
        climbing = set(previous.values())
    firsts = Tournament.objects.filter(
        Q(front_page__isnull=False) | Q(next_stages__isnull=False), pk__in=set(earliest.values())
    )
    names = {
        pk: own_name or name
        for pk, own_name, name in firsts.values_list("pk", "front_page__name", "name")
    }
    return {
        pk: ContestLink(first, names[first]) for pk, first in earliest.items() if first in names
    }
