"""Matches with the real judge, in the real sandbox."""

from contextlib import closing
from dataclasses import replace
from itertools import count

import psutil
import pytest

from aloka_engines.time_control import TimeControl
from aloka_sandbox.errors import BuildError, SandboxFaultError
from aloka_tournaments.arena.arena import MatchSettings
from aloka_tournaments.champion import adjudication
from aloka_tournaments.champion import judge as judge_module
from aloka_tournaments.champion.adjudication import Rule, Threshold
from aloka_tournaments.champion.books import book
from tests.support.bots import (
    CODINGAME_BOT,
    UCI_BOT,
    arena_with,
    play,
    prepare,
    python_bot,
    shared_arena,
)
from tests.support.parts import need_program

SETTINGS = MatchSettings("awale", TimeControl(1000), 1, lines=book("awale"), adjudicate=True)


@pytest.fixture(autouse=True)
def compiler():
    need_program("gcc")


@pytest.fixture
def hasty_judge(monkeypatch):
    """Ends every game at its first look."""
    for ruleset in adjudication.RULES:
        monkeypatch.setitem(adjudication.RULES, ruleset, Rule((Threshold(0, 0),), first_swing=0))


def records(pairs, settings=SETTINGS):
    bots = [prepare(f"house:level-{level}", settings.ruleset) for level in (8, 7)]
    return [game.record for pair in shared_arena().play(*bots, settings, pairs) for game in pair]


def endings(records):
    return [(record.moves, record.result, record.detail) for record in records]


def judges():
    children = psutil.Process().children(recursive=True)
    return [p for p in children if p.name() != "bwrap" and "16000" in p.cmdline()]


@pytest.mark.parametrize("ruleset", ["awale", "mweso"])
def test_games_stop_short_with_the_champions_winner_however_the_match_is_split(ruleset):
    settings = replace(SETTINGS, ruleset=ruleset, lines=book(ruleset))
    short, full = (
        records(range(4), settings),
        records(range(4), replace(settings, adjudicate=False)),
    )
    assert endings(short[2:4]) == endings(full[2:4])
    assert any("clearly winning" in record.detail for record in short)
    for one, whole in zip(short, full, strict=True):
        assert one.moves == whole.moves[: len(one.moves)]
        assert {one.result, whole.result} != {"S", "N"}  # The benchmark counts lesser errors.
        assert one.reason == ("adjudicated" if one.moves != whole.moves else "rules")
    assert endings(records([3, 2], settings)) == endings(short[6:] + short[4:6])


def test_one_pair_in_ten_is_played_out_and_shows_a_late_crash(hasty_judge):
    crashes_late = python_bot(game="turns = 0", turn="if turns == 8: sys.exit(1)")
    games = play(crashes_late, python_bot(), pairs=12, adjudicate=True)
    assert [number for number, game in enumerate(games) if game.forfeiter] == [2, 3, 22, 23]
    assert {game.record.reason for game in games} == {"adjudicated", "crash"}


@pytest.mark.parametrize(
    ("source", "dialect", "ruleset"),
    [
        (python_bot(), "aloka", "omweso"),
        (UCI_BOT.replace("1.3 *", "0 *"), "uci", "abapa"),
        (CODINGAME_BOT.replace("0.9", "0"), "codingame", "abapa-cg"),
    ],
    ids=["aloka", "uci", "codingame"],
)
def test_a_bot_of_any_dialect_plays_on_after_an_early_end(hasty_judge, source, dialect, ruleset):
    bot = prepare(
        f"import sys; print('started', file=sys.stderr)\n{source}", ruleset, dialect=dialect
    )
    games = play(bot, "house:random", ruleset, pairs=2, time="1s", adjudicate=True)
    assert [game.record.reason for game in games] == ["adjudicated"] * 2 + ["rules"] * 2
    starts = sum("started" in game.logs[game.first_seat] for game in games)
    assert starts == (4 if dialect == "codingame" else 1)


def test_a_bot_that_thinks_between_turns_is_not_charged_while_the_judge_thinks(monkeypatch):
    seen, ask = [], judge_module.ChampionJudge._ask

    def watched(judge, request):
        answer = ask(judge, request)
        bots = [p for p in psutil.Process().children(recursive=True) if "python" in p.name()]
        seen.append([bot.status() for bot in bots if "/bot" in " ".join(bot.cmdline())])
        return answer

    monkeypatch.setattr(judge_module.ChampionJudge, "_ask", watched)
    resigns = python_bot(game="turns = 0", turn="if turns == 6: words[3] = 'resign'")
    play(resigns, resigns, adjudicate=True)
    assert seen[-1] == [psutil.STATUS_STOPPED] * 2


def test_the_judge_shares_the_games_core_and_ends_with_the_match():
    bot = prepare("house:level-1")
    with closing(shared_arena().play(bot, bot, SETTINGS, count())) as played:
        next(played)
        (judge,) = judges()
        assert judge.cpu_affinity() == psutil.Process().cpu_affinity()
        assert len(judge.cpu_affinity()) == 1
    assert not judges()


def test_a_judge_that_dies_is_a_fault_and_no_result():
    bot = prepare("house:level-1")
    with closing(shared_arena().play(bot, bot, SETTINGS, [0, 2])) as played:
        next(played)
        (judge,) = judges()
        judge.kill()
        with pytest.raises(SandboxFaultError):
            next(played)


def test_with_no_champion_there_is_no_adjudication(monkeypatch):
    arena, bot = arena_with(), prepare("house:random")
    with pytest.raises(ValueError, match="does not play kalah"):
        arena.prepare_judge("kalah")

    def no_compiler(upload):
        raise BuildError("There is no gcc.")

    monkeypatch.setattr(arena.builder, "build", no_compiler)
    with pytest.raises(ValueError, match=r"a C program.*no gcc"):
        arena.prepare_judge("awale")
    with pytest.raises(SandboxFaultError, match="no gcc"):
        next(arena.play(bot, bot, SETTINGS, [0]))
