"""Asking for the analysis of a game or a position, and reading the answer."""

import hashlib
import json
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.analysis import dispatch
from aloka_tournaments.champion import analysis as champion
from aloka_tournaments.hourly_limits import PERIOD, check_hourly
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.models import Analysis, Game, HumanGame, Job, PositionStudy
from aloka_tournaments.models.analyses import AnalysisJob
from aloka_tournaments.refusals import RefusedError

_KEEP_POSITIONS = timedelta(days=7)
_CHAMPION_LANGUAGE = "c"

A = TypeVar("A", bound=AnalysisJob)
Asker = AbstractBaseUser | AnonymousUser | None


def stored_analysis(game: Game | HumanGame) -> champion.Analysis | None:
    answer = _of(game).values_list("answer", flat=True).first()
    if answer is None:
        return None
    analysis = champion.Analysis.from_dict(answer)
    # A person may have taken moves back since.
    if isinstance(game, HumanGame) and [each.move for each in analysis.moves] != game.moves:
        return None
    return analysis


def is_waiting(game: Game | HumanGame) -> bool:
    """Whether its analysis has been asked for, and is not done."""
    return _of(game).filter(state__in=Job.UNFINISHED).exists()


def request_analysis(game: Game | HumanGame, user: Asker, *, address: str = "") -> None:
    """Does nothing if the game has been asked for. Raises `RefusedError`.

    `user` is None for the site's own wish, which is never refused. A visitor needs an `address`.
    """
    if is_waiting(game) or stored_analysis(game):
        return
    if not game.result:
        raise RefusedError(_("A game can be analysed only when it is over."))
    if isinstance(game, HumanGame):
        _of(game).filter(state=Job.State.DONE).delete()
    if user is None and _lacks_compiler(workers.capacity()):
        return
    _ask(Analysis, _client(user, address), settings.ALOKA_MAX_ANALYSES_PER_HOUR, _naming(game))


def request_position(
    ruleset: str, start: str | None, moves: Sequence[str], user: Asker, *, address: str = ""
) -> PositionStudy:
    """The study of the position after `moves`, which must be legal. Raises `RefusedError`."""
    game = {"ruleset": ruleset, "start": start or "", "moves": list(moves)}
    key = {"digest": hashlib.sha256(json.dumps(game).encode()).hexdigest()}
    return PositionStudy.objects.filter(**key).first() or _ask(
        PositionStudy, _client(user, address), settings.ALOKA_MAX_POSITIONS_PER_HOUR, key, **game
    )


def hold_up(job: AnalysisJob | Game | HumanGame) -> str:
    """Why an analysis waits, as a sentence. Empty if it only waits for its turn."""
    row = job if isinstance(job, AnalysisJob) else _of(job).defer("answer").first()
    if row is None or row.state in (Job.State.RUNNING, Job.State.DONE):
        return ""
    capacity = workers.capacity()
    if not capacity.slots:
        return _("No worker is running, so the analysis waits.")
    if _lacks_compiler(capacity):
        return _no_compiler()
    if row.state == Job.State.STALLED:
        return _("Faults of the site have stopped the analysis. It will be tried again.")
    if not dispatch.spare_cores(capacity):
        return _("Builds and tournaments go first, so the analysis waits for a free core.")
    return ""


def drop_old_requests() -> None:
    now = timezone.now()
    PositionStudy.objects.filter(created_at__lt=now - _KEEP_POSITIONS).delete()
    # Whoever still looks at such a position asks for it again.
    unanswered = PositionStudy.objects.filter(state__in=(Job.State.WAITING, Job.State.STALLED))
    unanswered.filter(created_at__lt=now - PERIOD).delete()
    for model in (Analysis, PositionStudy):
        # Who asked matters only to the limit.
        counted = model.objects.filter(client__gt="", created_at__lt=now - PERIOD)
        counted.filter(state=Job.State.DONE).update(client="")


def _ask(model: type[A], client: str, limit: int, key: dict[str, Any], **details: Any) -> A:
    capacity = workers.capacity()
    if client:
        if _lacks_compiler(capacity):
            raise RefusedError(_no_compiler())
        _check_limit(model, client, limit)
    defaults = {
        "client": client,
        "turn": dispatch.next_turn(model, client, capacity),
        "queue": kind_of(model).queue_for(_CHAMPION_LANGUAGE),
    }
    job, _created = model._default_manager.get_or_create(defaults | details, **key)
    dispatch.dispatch(capacity)
    return job


def _check_limit(model: type[AnalysisJob], client: str, limit: int) -> None:
    if model is Analysis:
        reached = _("You have reached the limit of %(limit)d analysed games an hour.")
    else:
        reached = _("You have reached the limit of %(limit)d analysed positions an hour.")
    check_hourly(model._default_manager.filter(client=client), limit, reached)


def _lacks_compiler(capacity: Capacity) -> bool:
    queue = kind_of(Analysis).queue_for(_CHAMPION_LANGUAGE)
    return bool(capacity.slots) and queue not in capacity.queues


def _no_compiler() -> str:
    return _("Analysis needs a C compiler (gcc), and no worker of this site has one.")


def _client(user: Asker, address: str) -> str:
    if user is None:
        return ""
    return f"user {user.pk}" if user.is_authenticated else address or "unknown"


def _naming(game: Game | HumanGame) -> dict[str, Any]:
    return {"game" if isinstance(game, Game) else "human_game": game}


def _of(game: Game | HumanGame) -> QuerySet[Analysis]:
    return Analysis.objects.filter(**_naming(game))
