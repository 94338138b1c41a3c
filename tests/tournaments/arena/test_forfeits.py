"""Each way to fail, in the real sandbox."""

import subprocess
import sys

import pytest

from tests.support.bots import arena_with, c_bot, play, prepare, python_bot

FAILURES = {
    "exception": ("1 / 0", "crash", "exited with code 1"),
    "quiet exit": ("sys.exit()", "crash", "exited with code 0"),
    "signal": ("os.kill(os.getpid(), 11)", "crash", "SIGSEGV"),
    "endless loop": ("burn(10**9)", "timeout", "ms of 100 ms"),
    "late legal move": ("burn(300)", "timeout", "ms of 100 ms"),
    "sleep": ("time.sleep(1000)", "timeout", "nothing arrived"),
    "no such pit": ("words[3] = 'L'", "illegal", "is illegal"),
    "garbage": (r"os.write(1, b'\xff\x00\x1b[2J\n')", "illegal", r"\x1b[2J"),
    "endless line": ("print('A' * 10**6)", "illegal", "limit of 4 KB"),
    "one huge allocation": ("bytearray(2**30)", "memory", "768 MB"),
}


@pytest.mark.parametrize(("statement", "reason", "words"), FAILURES.values(), ids=FAILURES)
def test_a_failure_loses_the_game_with_its_reason(statement, reason, words):
    games = play(python_bot(turn=f"if words[1].endswith('N'): {statement}"))
    failed, sound = sorted(games, key=lambda game: game.first_is_south)
    assert (failed.record.result, failed.record.reason) == ("S", reason)
    assert failed.record.detail.startswith("North ")
    assert words in failed.record.detail
    assert sound.record.reason == "rules"


def test_memory_taken_little_by_little_is_a_memory_forfeit():
    hog = python_bot(turn="hoard = [b'x' * 2**20 + os.urandom(1) for _ in range(400)]")
    games = play(hog, arena=arena_with(memory_mb=64), time="10s")
    assert [(game.first_points, game.record.reason) for game in games] == [(0, "memory")] * 2


def test_the_first_limit_passed_gives_the_reason():
    games = play(python_bot(turn="burn(300); bytearray(2**30)"))
    assert {game.record.reason for game in games} == {"timeout"}


def test_a_late_reply_does_not_leak_into_the_next_game():
    late_as_south = python_bot(turn="if words[1].endswith('S'): burn(300)")
    games = play(late_as_south, pairs=2)
    reasons = [game.record.reason for game in games]
    assert reasons == ["timeout" if game.first_is_south else "rules" for game in games]


def test_a_bank_runs_out_over_several_moves():
    game, _ = play(python_bot(turn="burn(240)"), time="600ms+0ms")
    assert game.record.reason == "timeout"
    assert sum(ms >= 150 for ms in game.record.times_ms) == 2


def test_a_thread_works_and_is_charged():
    def threaded(ms):
        work = f"t = threading.Thread(target=burn, args=[{ms}]); t.start(); t.join()"
        return python_bot(start="import threading", turn=f"if turns == 1: {work}")

    game, _ = play(threaded(30))
    assert game.record.reason == "rules"
    assert max(game.record.times_ms) >= 30
    assert play(threaded(300))[0].record.reason == "timeout"


def test_a_flood_on_standard_error_is_cut_and_the_move_counts():
    flood = "sys.stderr.write('head' + 'x' * 2**20 + 'tail')"
    game, _ = play(python_bot(turn=f"if turns == 1: {flood}"))
    log = game.logs[game.first_seat]
    assert game.record.reason == "rules"
    assert (log[:4], log[-4:]) == ("head", "tail")
    assert "was cut" in log
    assert len(log) < 66 * 1024


def test_resigning_is_no_forfeit():
    game, _ = play(python_bot(turn="words[3] = 'resign'"))
    assert (game.record.reason, game.first_points, game.forfeiter) == ("resign", 0, None)


def test_the_exact_input_brings_a_crash_back():
    source = python_bot(turn="if turns == 17: sys.exit(f'stuck in {words[1]}')")
    game, _ = play(source)
    position = game.record.states()[-1].position
    assert game.logs[game.first_seat] == f"stuck in {position}\n"

    again = subprocess.run(
        [sys.executable, "-c", source],
        input=game.inputs[game.first_seat],
        capture_output=True,
        text=True,
    )
    assert (again.returncode, again.stderr) == (1, f"stuck in {position}\n")


def test_a_c_bot_that_follows_a_bad_pointer_crashes():
    bot = prepare(c_bot(turn="*(volatile int *)8 = 1;"), filename="bot.c")
    game, _ = play(bot)
    assert game.record.reason == "crash"
    assert "segmentation fault" in game.record.detail
