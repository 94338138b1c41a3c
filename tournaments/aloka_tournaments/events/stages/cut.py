"""Where a tournament's standings are cut: who goes on to the next stage."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from aloka_tournaments.events.format_values import field_of, meetings_of
from aloka_tournaments.events.stages import chain, filling
from aloka_tournaments.formats import FORMATS, Standing
from aloka_tournaments.formats.ties import Tie, ties_at_cut
from aloka_tournaments.models import Tournament


class Cut(NamedTuple):
    stage: Tournament
    advancing: frozenset[int | None]
    """Seeds. Until the tournament has finished, those who would advance if it ended now."""
    ties: list[Tie]


def cut_of(tournament: Tournament, table: Sequence[Standing]) -> Cut | None:
    """For the newest of its next stages, which is the new one if a stage was run again."""
    stage = chain.next_stages(tournament).last()
    if stage is None or tournament.status == Tournament.Status.CANCELLED:
        return None
    format, is_finished = FORMATS[tournament.format], tournament.is_over
    if format.knockout and not is_finished:
        return None
    eligible = filling.eligible(stage)
    if stage.started_at:
        taken = stage.entries.exclude(previous_rank=None).values_list("previous_seed", flat=True)
        advancing = frozenset(taken)
    else:
        in_line = [each.entrant for each in table if each.entrant in eligible]
        advancing = frozenset(in_line[: stage.advance])
    eligible |= advancing
    table = [each for each in table if each.entrant in eligible]
    # A disqualification after the next stage began may have changed the order.
    if not is_finished or advancing != {each.entrant for each in table[: len(advancing)]}:
        return Cut(stage, advancing, [])
    field = field_of(tournament)
    measures = format.measures(field, table, partial(meetings_of, tournament))
    return Cut(stage, advancing, ties_at_cut(field, table, len(advancing), measures))
