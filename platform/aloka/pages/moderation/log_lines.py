"""A tournament's log as one reader may see it."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from aloka import access
from aloka.access import Visitor
from aloka_tournaments.events.stages.chain import contest_stages
from aloka_tournaments.models import HiddenText, LogLine, Tournament
from aloka_tournaments.moderation import hidden_names, hidden_texts


class ShownLine(NamedTuple):
    at: datetime
    act: str
    by: str | None
    bot: str | None
    bot_id: int | None
    helper: str | None
    part: str | None
    reason: str | None
    """None while it could tell a hidden result."""


def lines_of(tournament: Tournament) -> QuerySet[LogLine]:
    return tournament.log.select_related("by", "helper", "bot").order_by("-pk")


def reader_of(user: Visitor, tournament: Tournament) -> Callable[[LogLine], ShownLine]:
    names = hidden_texts.texts_in(tournament).exclude(part=HiddenText.Part.DESCRIPTION)
    hidden = list(names.exclude(original="").values_list("original", flat=True))
    kept = dict(tournament.entries.exclude(bot_name="").values_list("bot", "bot_name"))
    secret = [
        stage
        for stage in contest_stages(tournament)
        if stage.keeps_secrets and not access.manages_tournament(user, stage)
    ]

    def read(line: LogLine) -> ShownLine:
        may_tell = line.reason and any(_was_playing(stage, line.at) for stage in secret)
        return ShownLine(
            line.at,
            line.act,
            line.by.get_username() if line.by else None,
            kept.get(line.bot.pk, line.bot.name) if line.bot else None,
            line.bot_id,
            line.helper.get_username() if line.helper else None,
            line.part or None,
            None if may_tell else hidden_names.without_names(line.reason, hidden),
        )

    return read


def _was_playing(stage: Tournament, at: datetime) -> bool:
    return stage.started_at is not None and stage.started_at <= at <= (stage.finished_at or at)
