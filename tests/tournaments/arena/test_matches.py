"""Matches in the real sandbox: processes, seats, logs, faults and cores."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import psutil
import pytest

from aloka_engines import get_ruleset
from aloka_engines.referee.player import Forfeit
from aloka_engines.rulesets import RULESETS
from aloka_engines.time_control import TimeControl
from aloka_sandbox.errors import BuildError, SandboxFaultError
from aloka_sandbox.interface import Restarter
from aloka_sandbox.limits import Limits
from aloka_tournaments.arena import arena as arena_module
from aloka_tournaments.arena.arena import MatchSettings
from aloka_tournaments.arena.bot_arguments import load_bot
from aloka_tournaments.orders.local_match import LocalMatch
from aloka_tournaments.orders.playing import PlayOrder
from aloka_tournaments.orders.workshop import BotSource, Workshop
from tests.support.bots import (
    CODINGAME_BOT,
    UCI_BOT,
    arena_with,
    play,
    prepare,
    python_bot,
    shared_arena,
)

SETTINGS = MatchSettings("awale", TimeControl(100), seed=1)
COUNTS_GAMES = python_bot(game="print(games, file=sys.stderr)")


def own_logs(games):
    return [game.logs[game.first_seat] for game in games]


def moves_of(games):
    return [game.record.moves for game in games]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_pair_swaps_seats_and_replays_by_the_rules(ruleset):
    games = play("house:greedy", "house:random", ruleset)
    assert {game.first_is_south for game in games} == {True, False}
    for game in games:
        record, last = game.record, game.record.states()[-1]
        assert (record.south == "house:greedy") == game.first_is_south
        assert (record.reason, record.result, record.scores) == ("rules", last.result, last.scores)


def test_one_process_plays_every_game_unless_fresh():
    assert own_logs(play(COUNTS_GAMES, pairs=2)) == ["1\n", "2\n", "3\n", "4\n"]
    assert own_logs(play(COUNTS_GAMES, pairs=2, fresh=True)) == ["1\n"] * 4


def test_only_the_bot_that_forfeits_is_started_again():
    crashes = python_bot(game="print(games, file=sys.stderr)", turn="if games == 2: sys.exit()")
    games = play(crashes, COUNTS_GAMES, pairs=2)
    assert own_logs(games) == ["1\n", "2\n", "1\n", "2\n"]
    assert [game.record.reason for game in games] == ["rules", "crash"] * 2
    assert games[-1].logs["N" if games[-1].first_is_south else "S"] == "4\n"


@pytest.mark.parametrize("farewell", ["sys.exit(3)", "print('good game', flush=True)"])
def test_what_a_bot_does_after_a_game_never_loses_it_the_next(farewell):
    games = play(python_bot(end=farewell), python_bot(end=farewell), pairs=2)
    assert [game.record.reason for game in games] == ["rules"] * 4
    assert all(game.inputs["S"].count("game ") == 1 for game in games)


def test_the_kept_input_is_what_each_bot_read_in_that_game():
    echo = python_bot(start="sys.stdin = (sys.stderr.write(x) and x for x in sys.stdin)")
    games = play(echo, echo, "mweso")
    for game in games:
        for seat, text in game.inputs.items():
            assert text.startswith(f"game mweso {seat} {game.record.seed} 100ms\n")
            assert text.endswith(f"end {game.record.result}\n")
            # A bot gets only a moment for the last line, which a busy machine may not give it.
            assert text[: text.rindex("end ")] in game.logs[seat]


def test_any_pair_can_be_played_alone():
    bots = prepare("house:random"), prepare("house:greedy")
    (third,) = shared_arena().play(*bots, SETTINGS, [2])
    assert moves_of(third) == moves_of(play(*bots, pairs=3)[4:])


def test_live_moves_are_reported_as_they_are_played():
    seen = []
    bots = prepare("house:random"), prepare("house:greedy")
    (pair,) = shared_arena().play(
        *bots, SETTINGS, [0], lambda record, south: seen.append((south, record.moves[-1]))
    )
    assert seen == [(game.first_is_south, move) for game in pair for move in game.record.moves]


def test_nothing_outlives_a_match_even_a_bot_that_never_exits():
    stubborn = prepare(python_bot(last="while True: pass"))
    before, cores = set(psutil.Process().children(recursive=True)), os.sched_getaffinity(0)
    with closing(shared_arena().play(stubborn, stubborn, SETTINGS, count())) as played:
        assert [game.record.reason for game in next(played)] == ["rules", "rules"]
        started = set(psutil.Process().children(recursive=True)) - before
        bots = [process for process in started if "python" in process.name()]
        assert [bot.cpu_affinity() for bot in bots] == [list(os.sched_getaffinity(0))] * 2
        assert len(os.sched_getaffinity(0)) == 1
    assert not [bot for bot in bots if bot.is_running()]
    assert os.sched_getaffinity(0) == cores


@pytest.mark.slow
def test_fifty_queued_games_wait_their_turn_and_nobody_loses_on_time():
    bot = prepare(python_bot(turn="burn(60); words[3] = 'resign'"))
    with ThreadPoolExecutor(25) as threads:
        matches = list(threads.map(lambda seed: play(bot, bot, seed=seed), range(25)))
    assert [game.record.reason for games in matches for game in games] == ["resign"] * 50


def test_a_long_match_gives_its_core_to_one_that_waits(monkeypatch):
    monkeypatch.setattr(arena_module, "_TURN_ON_A_CORE_SECONDS", 0)
    bot, core = prepare("house:random"), {min(os.sched_getaffinity(0))}

    def on_one_core(work):
        os.sched_setaffinity(0, core)
        return work()

    def endless():
        short = None
        for pair in shared_arena().play(bot, bot, SETTINGS, count()):
            assert pair[0].record.reason == "rules"
            short = short or threads.submit(on_one_core, lambda: play(bot, bot))
            if short.done():
                return short.result()
        return None

    with ThreadPoolExecutor(2) as threads:
        assert len(threads.submit(on_one_core, endless).result()) == 2


class Unreliable:
    """The real sandbox, but for the starts whose numbers are given."""

    def __init__(self, sandbox, failing):
        self._sandbox, self._failing, self._starts = sandbox, failing, count(1)

    def __getattr__(self, name):
        return getattr(self._sandbox, name)

    def start(self, *arguments, **options):
        if next(self._starts) in self._failing:
            raise SandboxFaultError("The sandbox did not start.")
        return self._sandbox.start(*arguments, **options)

    def restarter(self, command, limits):
        return Restarter(lambda: self.start(command, limits))


def test_a_fault_is_never_a_forfeit(sandbox):
    bot = prepare("house:random")
    with pytest.raises(SandboxFaultError):
        play(bot, bot, arena=arena_with(Unreliable(sandbox, {2})))
    with pytest.raises(SandboxFaultError):
        arena_with(Unreliable(sandbox, {1})).trial(bot, "awale")


def test_a_local_match_plays_a_pair_again_after_a_fault_but_not_for_ever(sandbox):
    name, upload = load_bot("house:random", Limits())
    source, bot = BotSource.of(name, upload), prepare("house:random")
    order = PlayOrder(source, source, MatchSettings("awale", TimeControl(100), 1, fresh=True), 2)

    def play_with_faults(*starts):
        workshop = Workshop.with_uploads(arena_with(Unreliable(sandbox, set(starts))), upload)
        return [game for pair in LocalMatch(order, workshop).play() for game in pair]

    assert moves_of(play_with_faults(3, 8, 9)) == moves_of(play(bot, bot, pairs=2))
    with pytest.raises(SandboxFaultError):
        play_with_faults(5, 6, 7)


def test_a_single_reply_follows_the_moves_so_far():
    arena, terms = shared_arena(), (TimeControl(100), 7)
    reply = arena.reply(prepare("house:greedy"), "awale", ["F"], *terms)
    assert reply.move in get_ruleset("awale").start().play("F").legal_moves()
    with pytest.raises(Forfeit, match="exited with code 1"):
        arena.reply(prepare(python_bot(turn="1 / 0")), "awale", [], *terms)
    with pytest.raises(ValueError, match="illegal"):
        arena.reply(prepare("house:greedy"), "awale", ["a"], *terms)


def test_a_dialect_that_cannot_play_the_ruleset_fails_the_build():
    with pytest.raises(BuildError, match="only the ruleset abapa, not awale"):
        prepare(UCI_BOT, "awale", dialect="uci")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "dialect", "ruleset"),
    [(CODINGAME_BOT, "codingame", "abapa-cg"), (UCI_BOT, "uci", "abapa")],
    ids=["codingame", "uci"],
)
def test_bots_of_other_dialects_finish_twenty_games_against_search(source, dialect, ruleset):
    bot = prepare(source, ruleset, dialect=dialect)
    games = play(bot, "house:search", ruleset, pairs=10, time="50ms")
    assert [game.record.detail for game in games if game.record.reason != "rules"] == []
    assert len(games) == 20


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["awale", "mweso"])
def test_search_beats_random_in_the_sandbox(ruleset):
    games = play("house:search", "house:random", ruleset, pairs=5, time="20ms")
    assert sum(game.first_points for game in games) >= 9


def test_the_second_bot_can_have_a_clock_of_its_own():
    slow = python_bot(turn="burn(60); words[3] = 'resign' if turns % 2 == 0 else words[3]")
    for game in play(slow, slow, time="1s", second_time_control=TimeControl(20)):
        assert (game.record.reason, game.first_points) == ("timeout", 1)
        assert game.inputs[game.first_seat].splitlines()[0].endswith(" 1s")
