"""Replays games by the rules."""

from collections.abc import Sequence
from dataclasses import replace

from aloka_engines.records import GameRecord
from aloka_engines.records.record import FORFEITS, RESULTS
from aloka_engines.referee.game import GameSetup, publishable
from aloka_engines.referee.openings import choose_opening
from aloka_engines.referee.pairs import PlannedGame, is_played_out, plan_pair
from aloka_engines.referee.verdicts import describe_ending
from aloka_engines.rulesets import State
from aloka_engines.rulesets.state import OPPONENT
from aloka_tournaments.arena.limits import max_comment_chars
from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.orders.checks.bounds import DETAIL_CHARS, cut, most_log_chars, require
from aloka_tournaments.orders.observer import LiveGame
from aloka_tournaments.orders.playing import MOST_PAIRS_IN_A_SLICE, PlayOrder
from aloka_tournaments.orders.running_draft import RunOrder, RunOutcome

_LONGEST_MOVE_MS = 86_400_000
_INPUT_CHARS = 1_000_000
_RUN_CHARS_FOR_A_MOVE = 4100


def check_slice(order: PlayOrder, played: list[PlayedGame], fetch: object) -> list[PlayedGame]:
    most = 2 * min(order.pairs - order.first_pair, MOST_PAIRS_IN_A_SLICE)
    count = len(played)
    require(count in range(2, most + 1, 2), f"It has {count} games, not 2 to {most} in pairs.")
    settings, log_chars = order.settings, most_log_chars()
    lines, plies = settings.openings(bot.dialect or "aloka" for bot in (order.first, order.second))
    checked: list[PlayedGame] = []
    for pair in range(order.first_pair, order.first_pair + count // 2):
        may_adjudicate = settings.adjudicate and not is_played_out(pair)
        for planned in plan_pair(
            settings.ruleset, settings.time_control, settings.seed, pair, plies, lines
        ):
            game = played[len(checked)]
            try:
                record = _check_game(order, planned, game, may_adjudicate)
            except ValueError as error:
                number = 2 * order.first_pair + len(checked) + 1
                raise ValueError(f"Game {number}: {error}") from None
            logs = {seat: cut(game.logs[seat], log_chars) for seat in "SN"}
            inputs = {seat: cut(game.inputs[seat], _INPUT_CHARS) for seat in "SN"}
            checked.append(PlayedGame(record, game.first_is_south, logs, inputs))
    return checked


def check_run(order: RunOrder, outcome: RunOutcome, fetch: object) -> RunOutcome:
    """The draft's dialect decides the opening, and only the trial knows it. A run is not rated."""
    texts = {
        name: cut(getattr(outcome, name), most_log_chars()) for name in ("build_log", "advice")
    }
    if outcome.record is None:
        return RunOutcome(texts["build_log"], outcome.is_built)
    record = GameRecord.from_dict(outcome.record)
    pair = plan_pair(order.ruleset, order.time_control, order.seed, 0, 0)
    planned = next(each for each in pair if each.first_is_south == (order.seat == "S"))
    require(record.seed == planned.setup.seed, "It is not the game of this run.")
    record, states = _replay(order.ruleset, record)
    if record.result or record.reason:
        _check_ending(record, states[-1], may_adjudicate=False)
    record = _named(record, order.draft.name, order.opponent.name, planned.first_is_south)
    record.time_control = str(order.time_control)
    logs = _move_logs(outcome.logs, record)
    return RunOutcome(texts["build_log"], True, record.to_dict(), logs, texts["advice"])


def check_live(
    order: object, number: int, first_is_south: bool, record: GameRecord, logs: list[str]
) -> LiveGame:
    """A game in progress, which pages replay as it is."""
    if isinstance(order, PlayOrder):
        ruleset, first, second = order.settings.ruleset, order.first, order.second
        require(2 * order.first_pair < number <= 2 * order.pairs, "It is no game of this order.")
    elif isinstance(order, RunOrder):
        ruleset, first, second, number = order.ruleset, order.draft, order.opponent, 1
    else:
        raise ValueError("This order has no game.")
    record = _named(_replay(ruleset, record)[0], first.name, second.name, first_is_south)
    record.result = record.reason = record.time_control = record.seed = None
    game = LiveGame(number=number, first_is_south=first_is_south, record=record.to_dict())
    if isinstance(order, RunOrder):
        game["logs"] = _move_logs(logs, record)
    return game


def _check_game(
    order: PlayOrder, planned: PlannedGame, game: PlayedGame, may_adjudicate: bool
) -> GameRecord:
    setup, record = planned.setup, game.record
    seated = _named(record, order.first.name, order.second.name, planned.first_is_south)
    require(record.seed == setup.seed, "Its seed is not the one that was ordered.")
    require(game.first_is_south == planned.first_is_south, "The bots are in the wrong seats.")
    require(seated == record, "It is a game of other bots.")
    require(record.time_control == str(setup.time_control), "Its time control is wrong.")
    require(game.logs.keys() == game.inputs.keys() == {"S", "N"}, "It lacks a seat's log.")
    record, states = _replay(setup.ruleset, record)
    _check_ending(record, states[-1], may_adjudicate=may_adjudicate)
    # A bot that fails at start-up does so before the opening.
    has_begun = record.moves or record.reason not in FORFEITS
    plies = _check_opening(setup, record.moves, states) if has_begun else 0
    require(record.opening_plies == plies, "The length of its opening is wrong.")
    return record


def _named(record: GameRecord, first: str, second: str, first_is_south: bool) -> GameRecord:
    south, north = (first, second) if first_is_south else (second, first)
    return replace(record, south=south, north=north)


def _replay(ruleset: str, record: GameRecord) -> tuple[GameRecord, list[State]]:
    """The record with its texts in bounds, and its positions."""
    require(record.ruleset == ruleset, "It is a game of another ruleset.")
    require(record.start is record.north_time_control is None, "It has terms of its own.")
    count = len(record.moves)
    require(len(record.times_ms) == len(record.comments) == count, "Each move needs its time.")
    require(all(0 <= ms < _LONGEST_MOVE_MS for ms in record.times_ms), "A time is out of range.")
    states = record.states()
    require(0 <= record.opening_plies <= states[-1].ply, "The length of its opening is wrong.")
    require(record.scores == states[-1].scores, "Its scores are not those of its last position.")
    most = max_comment_chars()
    comments = [comment and publishable(comment, most) for comment in record.comments]
    return replace(record, comments=comments, detail=cut(record.detail, DETAIL_CHARS)), states


def _check_ending(record: GameRecord, end: State, *, may_adjudicate: bool) -> None:
    results: Sequence[str] = ()
    if end.result:
        record.detail = describe_ending(end)
        results = [end.result] if record.reason == "rules" else []
    elif record.reason in FORFEITS and not record.moves:
        results = ["S", "N"]
    elif record.reason in (*FORFEITS, "resign"):
        results = [OPPONENT[end.to_move]]
    elif record.reason == "adjudicated" and may_adjudicate:
        results = [end.certain_result] if end.certain_result else RESULTS
    require(record.result in results, "Its result and reason do not fit its last position.")


def _check_opening(setup: GameSetup, moves: Sequence[str], states: Sequence[State]) -> int:
    """As the referee plays it: the line, the bots' own set-ups, then random plies.

    Gives the number of its plies.
    """
    done = plies = 0

    def follow(forced: Sequence[str]) -> None:
        nonlocal done, plies
        for move in forced:
            if states[done].play(move).result is not None:
                return
            require(
                moves[done : done + 1] == [move], "Its opening is not the one that was ordered."
            )
            done += 1
            plies = states[done].ply

    follow(setup.line)
    while states[done].setting_up and done < len(moves):
        done += 1
    state = states[done]
    if not (state.setting_up or state.result) and (left := setup.opening_plies - state.ply) > 0:
        chance = setup.opening_seed, setup.opening_number
        follow(choose_opening(setup.ruleset, state.position, left, *chance))
    return plies


def _move_logs(logs: list[str], record: GameRecord) -> list[str]:
    """One for each move."""
    padded = logs + [""] * len(record.moves)
    return [cut(text, _RUN_CHARS_FOR_A_MOVE) for text in padded[: len(record.moves)]]
