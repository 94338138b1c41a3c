from pathlib import Path

import pytest

from aloka.demo import bots
from aloka.demo.bots import DEMO_BOTS
from tests.support.bots import play, prepare


def test_the_list_names_every_file_once():
    files = {path.name for path in Path(bots.__file__).parent.glob("[a-z]*.*")}
    assert sorted(bot.filename for bot in DEMO_BOTS) == sorted(files)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["awale", "mweso"])
def test_eight_different_bots_play_each_game_with_a_spread_of_strength(ruleset):
    games, points = set(), []
    cast = [bot for bot in DEMO_BOTS if ruleset in bot.rulesets]
    for bot in cast:
        contestant = prepare(bot.file.read_text("utf-8"), ruleset, filename=bot.filename)
        played = play(contestant, "house:greedy", ruleset, pairs=5)
        assert {game.record.reason for game in played} == {"rules"}, bot.name
        games.add(tuple(played[0].record.moves))
        points.append(sum(game.first_points for game in played))
    assert len(games) == len(cast) >= 8
    assert points[0] >= 9
    assert points[-1] <= 3
