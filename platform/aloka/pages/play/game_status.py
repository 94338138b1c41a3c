"""Where a person's game stands, as its page needs to know."""

from typing import Any

from aloka.pages.board.verdicts import verdict
from aloka.pages.play.hints import hint_status
from aloka_engines.records import GameRecord
from aloka_engines.rulesets.state import OPPONENT
from aloka_tournaments.bots import levels
from aloka_tournaments.matches import human_games
from aloka_tournaments.models import HumanGame


def record_of(game: HumanGame) -> GameRecord:
    # A house bot's comments say who is winning, which is for afterwards.
    is_secret = game.version.bot.is_house and not game.result
    return GameRecord(
        game.ruleset,
        moves=game.moves,
        comments=[] if is_secret or game.version.bot.is_muted else game.comments,
        result=game.result or None,
        reason=game.reason or None,
    )


def status_of(game: HumanGame) -> dict[str, Any]:
    return _phase_of(game) | {"canTakeBack": human_games.moves_kept(game) is not None}


def _phase_of(game: HumanGame) -> dict[str, Any]:
    record = record_of(game)
    if game.result:
        ending = verdict(record, {OPPONENT[game.seat]: game.version.bot.name})
        return {
            "phase": "over",
            "headline": ending.headline,
            "explanation": ending.explanation,
            "detail": "" if game.version.bot.is_muted else game.detail,
            "isWon": game.result == game.seat,
        }
    state = record.states()[-1]
    if state.to_move != game.seat:
        if game.version.bot.name in levels.BOT_NAMES and levels.lacks_compiler():
            return {"phase": "no-compiler"}
        return {"phase": "stalled" if game.state == HumanGame.State.STALLED else "thinking"}
    phase = "set-up" if state.setting_up else "turn"
    return {"phase": phase, "legal": state.legal_moves(), **hint_status(game, state)}
