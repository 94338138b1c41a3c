import copy

import pytest

from aloka_engines.records import GameRecord
from aloka_engines.time_control import TimeControl
from aloka_sandbox.uploads import Upload
from aloka_tournaments.arena.bot_arguments import load_bot
from aloka_tournaments.editor.places import find_places
from aloka_tournaments.orders.observer import Observer, StoppingError
from aloka_tournaments.orders.running_draft import RunOrder, carry_out
from aloka_tournaments.orders.workshop import BotSource, Workshop
from tests.support.bots import python_bot, shared_arena

pytestmark = pytest.mark.usefixtures("sandbox")

TALKER = python_bot(start="print('hello', file=sys.stderr)", turn="print(turns, file=sys.stderr)")


class Watcher(Observer):
    def __init__(self):
        self.games = []

    def on_game(self, game):
        self.games.append(copy.deepcopy(game))


def run(source, *, seat="S", seed=1, seconds=60, observer=None, ruleset="awale"):
    arena = shared_arena()
    draft, (name, house) = Upload("bot.py", source.encode()), load_bot("house:random", arena.limits)
    bots = BotSource.of("draft", draft), BotSource.of(name, house)
    order = RunOrder(*bots, ruleset, TimeControl.parse("100ms"), seat, seed, seconds)
    return carry_out(order, Workshop.with_uploads(arena, draft, house), observer or Observer())


@pytest.mark.parametrize(("ruleset", "seat"), [("awale", "N"), ("mweso", "S")])
def test_each_of_the_drafts_moves_has_its_own_log(ruleset, seat):
    watcher = Watcher()
    outcome = run(TALKER, seat=seat, ruleset=ruleset, observer=watcher)
    record = GameRecord.from_dict(outcome.record)
    assert record.reason == "rules" and (record.south, record.north)["SN".index(seat)] == "draft"

    expected, turns = [], 0
    for state in record.states()[:-1]:
        is_own = state.to_move == seat and (state.setting_up or state.ply >= record.opening_plies)
        turns += is_own
        expected.append("hello\n" * (turns == 1) + f"{turns}\n" if is_own else "")
    assert outcome.logs == expected and turns > 2
    first = watcher.games[0]
    assert first["record"]["moves"] == record.moves[:1] and first["logs"] == expected[:1]


def test_the_same_seed_and_seat_give_the_same_game_after_an_edit():
    moves = run(TALKER).record["moves"]
    assert run(python_bot()).record["moves"] == moves
    assert run(python_bot(), seed=2).record["moves"] != moves


def test_a_crash_comes_with_a_traceback_that_names_its_line():
    source = python_bot(turn="print('turn', file=sys.stderr); 1 / (3 - turns)")
    outcome = run(source)
    assert outcome.record["reason"] == "crash" and "ZeroDivisionError" in outcome.advice
    (place,) = find_places(outcome.advice, ["bot.py"])
    assert "3 - turns" in source.splitlines()[place.line - 1]
    assert "".join(outcome.logs) == "turn\nturn\n"


def test_a_draft_that_does_not_build_plays_no_game():
    outcome = run("\ndef broken(:\n")
    assert not outcome.is_built and outcome.record is None
    assert [place.line for place in find_places(outcome.build_log, ["bot.py"])] == [2]


def test_a_slow_game_is_cut_short_and_nobody_loses_it():
    outcome = run(python_bot(turn="time.sleep(0.3)"), seconds=1)
    assert outcome.is_built and outcome.record["moves"] and outcome.record["result"] is None
    assert not outcome.advice


def test_a_flood_of_log_keeps_its_start_and_its_end():
    outcome = run(python_bot(turn="print('start', 'x' * 20_000, 'end', file=sys.stderr)"))
    logs = list(filter(None, outcome.logs))
    assert logs and all(log.startswith("start") and log.endswith("end\n") for log in logs)
    assert max(map(len, logs)) < 4100


def test_a_worker_that_is_stopping_blames_no_draft():
    observer = Observer()
    observer.is_stopping = lambda: True
    with pytest.raises(StoppingError):
        run(python_bot(turn="sys.exit(1)"), observer=observer)
