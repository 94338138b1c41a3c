"""The Celery tasks. Each takes an id, calls one function and is safe to run twice."""

from celery import shared_task, signals
from django.db import close_old_connections

from aloka_tournaments.models import HumanGame, Match, Version
from aloka_tournaments.services import rating
from aloka_tournaments.work import building, playing, replying


@signals.task_prerun.connect
def _drop_broken_connections(**details: object) -> None:
    """Connections are kept between tasks, and the database may have restarted since the last."""
    close_old_connections()


@shared_task(name=Version.task)
def build(version_id: str, ticket: str) -> None:
    building.build(version_id, ticket)


@shared_task(name=Match.task)
def play(match_id: str, ticket: str) -> None:
    playing.play(match_id, ticket)


@shared_task(name=HumanGame.task)
def reply(game_id: str, ticket: str) -> None:
    replying.reply(game_id, ticket)


@shared_task(name=rating.TASK)
def rate(ruleset: str) -> None:
    rating.refit(ruleset)
