"""The site takes every honest outcome as it is, and none that could not be one."""

from dataclasses import replace

import pytest

from aloka_engines.records import GameRecord
from aloka_engines.referee.player import Forfeit
from aloka_engines.rulesets import RULESETS
from aloka_engines.time_control import TimeControl
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Upload, inspect_upload
from aloka_tournaments.arena.arena import MatchSettings
from aloka_tournaments.champion.books import book
from aloka_tournaments.keyed.protocol import decode, encode
from aloka_tournaments.orders.analysing import GameOrder, PositionOrder
from aloka_tournaments.orders.building import BuildOrder, BuildOutcome
from aloka_tournaments.orders.errands import ERRANDS, errand_name
from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.playing import PlayOrder
from aloka_tournaments.orders.replying import ReplyOrder, ReplyOutcome
from aloka_tournaments.orders.running_draft import RunOrder
from aloka_tournaments.orders.workshop import BotSource, Workshop
from tests.support.archives import zip_of
from tests.support.bots import python_bot, shared_arena
from tests.support.keyed import honest_games
from tests.support.players import FirstMovePlayer, ScriptedPlayer, random_game

TIME = TimeControl(2000)
TOML = "[options]\ndepth = {default = 3, min = 1, max = 9}"
UPLOAD = Upload("bot.zip", zip_of({"bot.py": python_bot(), "aloka.toml": TOML}))
ANT, BEE = BotSource.of("Ant", UPLOAD), BotSource.of("Bee", UPLOAD)
PLAN = inspect_upload(UPLOAD, Limits())


def play_order(ruleset="awale", **terms):
    return PlayOrder(ANT, BEE, MatchSettings(ruleset, TIME, 5, **terms), pairs=4, first_pair=2)


def checked(order, outcome):
    errand = ERRANDS[errand_name(order)]
    order, outcome = decode(errand.order, encode(order)), decode(errand.outcome, encode(outcome))
    return errand.check(order, outcome, lambda digest: UPLOAD.content)


class Quitter(FirstMovePlayer):
    def next_reply(self):
        return Forfeit("crash", "exited") if len(self.limits) > 3 else super().next_reply()


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "player",
    [FirstMovePlayer, Quitter, lambda: ScriptedPlayer("ready"), lambda: ScriptedPlayer("what?")],
)
def test_the_referees_games_pass_unchanged(ruleset, player):
    lines = book(ruleset)[:3]
    for terms in ({}, {"opening_plies": 0}, {"lines": lines}, {"lines": lines, "opening_plies": 9}):
        order = play_order(ruleset, **terms)
        games = honest_games(order, 1, player)
        assert checked(order, games) == games


def cut_short(record, **ending):
    count = len(record.moves) - 1
    lists = {name: getattr(record, name)[:count] for name in ("moves", "times_ms", "comments")}
    before = record.states()[count]
    return replace(record, **lists, scores=before.scores, **{"result": before.to_move} | ending)


def other_opening(record):
    game = random_game("awale", 1)
    blanks = {"times_ms": [0] * len(game.moves), "comments": [""] * len(game.moves)}
    end = game.states()[-1]
    return replace(record, moves=game.moves, result=end.result, scores=end.scores, **blanks)


@pytest.mark.parametrize(
    ("forge", "complaint"),
    [
        (lambda r: replace(r, seed=r.seed + 1), "seed"),
        (lambda r: replace(r, south="Cat"), "other bots"),
        (lambda r: replace(r, ruleset="abapa"), "another ruleset"),
        (lambda r: replace(r, time_control="1ms"), "time control"),
        (lambda r: replace(r, start=r.states()[0].position), "terms of its own"),
        (lambda r: replace(r, moves=["a", *r.moves[1:]]), "On move 1"),
        (lambda r: replace(r, times_ms=r.times_ms[1:]), "needs its time"),
        (lambda r: replace(r, times_ms=[float("nan")] * len(r.moves)), "out of range"),
        (lambda r: replace(r, scores=(48, 0)), "scores"),
        (lambda r: replace(r, opening_plies=0), "length of its opening"),
        (other_opening, "opening is not"),
        (lambda r: replace(r, result="S" if r.result != "S" else "N"), "do not fit"),
        (lambda r: replace(r, reason="timeout"), "do not fit"),
        (lambda r: cut_short(r, reason="rules"), "do not fit"),
        (lambda r: cut_short(r, reason="crash"), "do not fit"),
        (lambda r: cut_short(r, reason="adjudicated"), "do not fit"),
        (lambda r: cut_short(r, result=None, reason=None), "do not fit"),
        (lambda r: replace(r, seed="1"), "seed: Input should be"),
    ],
)
def test_a_forged_game_is_refused(forge, complaint):
    one, other = honest_games(order := play_order())
    with pytest.raises(ValueError, match=complaint):
        checked(order, [one, replace(other, record=forge(other.record))])


def test_games_come_in_whole_pairs_in_their_order_and_seats():
    games = honest_games(order := play_order(), 3)
    swapped = replace(games[0], first_is_south=not games[0].first_is_south)
    for forged in ([], games[:1], games[:3], games, games[2:4], games[1::-1], [swapped, games[1]]):
        with pytest.raises(ValueError, match=r"in pairs|seed|seats"):
            checked(order, forged)


def test_long_and_unprintable_text_is_cut():
    games = honest_games(order := play_order())
    games[0].record.comments[-1] = "two\nlines" + "!" * 500
    games[0].logs["S"] = "x" * 2**20

    stored = checked(order, games)[0]
    assert stored.record.comments[-1] == "two lines" + "!" * 191
    assert len(stored.logs["S"]) < 2**19


@pytest.mark.parametrize(
    "change",
    [
        {"entry": "aloka.toml"},
        {"package": "../../"},
        {"top": "elsewhere/"},
        {"args": ("--lose",)},
        {"options": ()},
        {"language": "c"},
        {"build": "make", "manifest": "bot.py", "output": "bot"},
        {"libraries": ("a+b",)},
    ],
)
def test_a_plan_that_the_upload_does_not_allow_is_refused(change):
    order, outcome = BuildOrder(ANT, "awale", TIME), BuildOutcome(True, "", "", "aloka", PLAN, "1f")
    assert checked(order, outcome).plan.options[0].is_whole
    with pytest.raises(ValueError, match="plan"):
        checked(order, replace(outcome, plan=replace(PLAN, **change)))


def test_a_reply_is_a_legal_move_or_has_a_reason():
    order = ReplyOrder(ANT, "awale", ["A"], TIME, 1)
    assert checked(order, ReplyOutcome("a")).move == "a"
    for forged in (ReplyOutcome("B"), ReplyOutcome(None, reason="rules")):
        with pytest.raises(ValueError, match=r"On move 2|no reason"):
            checked(order, forged)


def carried_out(order):
    workshop = Workshop.with_uploads(shared_arena(), UPLOAD)
    return ERRANDS[errand_name(order)].carry_out(order, workshop, Observer())


@pytest.mark.slow
@pytest.mark.parametrize(
    "order",
    [
        BuildOrder(ANT, "awale", TIME),
        play_order("mweso", adjudicate=True),
        RunOrder(ANT, BEE, "mweso", TIME, "N", 3, 60),
        ReplyOrder(ANT, "mweso", [], TIME, 1),
        GameOrder(random_game("awale", 2), nodes=300),
        GameOrder(random_game("omweso", 2), nodes=300),
        PositionOrder("awale", None, ["A"], nodes=300),
        PositionOrder("mweso", None, nodes=300),
    ],
    ids=errand_name,
)
def test_what_the_real_sandbox_gives_passes_unchanged(order):
    outcome = carried_out(order)
    assert outcome and checked(order, outcome) == outcome


@pytest.mark.slow
def test_a_forged_analysis_is_refused():
    order = GameOrder(GameRecord("awale", moves=["A", "a"]), nodes=300)
    honest = carried_out(order)
    first, second = honest.moves
    for change in ({"move": "B"}, {"chance": 2.0}, {"mark": "x"}, {"best": "a", "line": ("a",)}):
        with pytest.raises(ValueError):  # noqa: PT011
            checked(order, replace(honest, moves=(replace(first, **change), second)))
    position = PositionOrder("awale", None, nodes=300)
    with pytest.raises(ValueError, match="leaves out"):
        checked(position, replace(study := carried_out(position), choices=study.choices[:1]))
