"""Builds a draft and plays one game with it, keeping its log move by move."""

import time
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from aloka_engines.records import GameRecord
from aloka_engines.referee.pairs import choose_opening_plies, plan_pair
from aloka_engines.time_control import TimeControl
from aloka_tournaments.arena import trial_log
from aloka_tournaments.arena.arena import Arena
from aloka_tournaments.arena.choosing import Chooser
from aloka_tournaments.arena.core_lending import borrow_core
from aloka_tournaments.arena.move_logs import MoveLogs
from aloka_tournaments.arena.player import Contestant, SandboxedPlayer
from aloka_tournaments.arena.table import Table
from aloka_tournaments.arena.trial_budget import Deadline, HurriedPlayer
from aloka_tournaments.orders.observer import LiveGame, Observer
from aloka_tournaments.orders.workshop import BotSource, Workshop

_REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class RunOrder:
    draft: BotSource
    opponent: BotSource
    ruleset: str
    time_control: TimeControl
    seat: str
    seed: int
    seconds: int
    """Of real time for the game, since the next author is waiting for the core."""


@dataclass(frozen=True)
class RunOutcome:
    build_log: str = ""
    is_built: bool = False
    record: dict[str, Any] | None = None
    """It has no result if the game was cut short. None if that was before the first move."""
    logs: list[str] = field(default_factory=list)
    """The draft's standard error, for each move of the record."""
    advice: str = ""
    """About the draft's forfeit."""


def carry_out(order: RunOrder, workshop: Workshop, observer: Observer) -> RunOutcome:
    arena, upload = workshop.arena, workshop.upload_of(order.draft)
    chooser = Chooser(arena, order.ruleset, order.time_control, needs_verdict=False)
    with borrow_core(for_build=True):
        observer.check()
        verdict = chooser.choose(order.draft.name, upload)
        if verdict.trial is None:
            observer.confirm_failure()
            return RunOutcome(verdict.log)
        observer.check()
        built = arena.prepare(order.draft.name, replace(upload, plan=verdict.plan), order.ruleset)
        arena.builder.keep_briefly(built.program)
        draft = replace(built, dialect=verdict.trial.dialect)
        opponent = workshop.contestant(order.opponent, order.ruleset)
        outcome = _play(order, arena, draft, opponent, observer)
    return replace(outcome, build_log=verdict.log)


def _play(
    order: RunOrder, arena: Arena, draft: Contestant, opponent: Contestant, observer: Observer
) -> RunOutcome:
    plies = choose_opening_plies(order.ruleset, (draft.dialect, opponent.dialect))
    pair = plan_pair(order.ruleset, order.time_control, order.seed, 0, plies)
    planned = next(each for each in pair if each.first_is_south == (order.seat == "S"))
    player = HurriedPlayer(draft, arena.sandbox, arena.limits, must_move=False)
    logs = MoveLogs(order.ruleset, order.seat, player.take_log)
    next_report = 0.0

    def on_move(record: GameRecord, is_south: bool) -> None:
        nonlocal next_report
        logs.follow(record)
        observer.check()
        if time.monotonic() >= next_report:
            observer.on_game(
                LiveGame(
                    number=1, first_is_south=is_south, record=record.to_dict(), logs=logs.texts
                )
            )
            next_report = time.monotonic() + _REPORT_SECONDS

    other = SandboxedPlayer(opponent, arena.sandbox, arena.limits)
    with closing(Table(player, other, fresh=False)) as table:
        game = player.play(table, planned, Deadline(order.seconds), on_move)
    if game is None:
        return RunOutcome(is_built=True)
    if game.forfeiter:
        observer.confirm_failure()
    advice = ""
    if game.first_forfeited:
        advice = "\n\n".join(trial_log.about_forfeit(game, draft))
    else:
        logs.add(game.logs[order.seat])
    return RunOutcome(is_built=True, record=game.record.to_dict(), logs=logs.texts, advice=advice)
