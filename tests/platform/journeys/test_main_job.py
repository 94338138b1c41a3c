"""From upload to replay, through real workers and the real sandbox, on both stacks."""

import pytest

from aloka_engines.records import GameRecord
from aloka_tournaments.formats import FORMATS
from tests.support.bots import c_bot, python_bot
from tests.support.recomputation import api_differences
from tests.support.servers import wait_for
from tests.support.site import Site


def assert_follows_the_rules(game):
    last = GameRecord.from_dict(game).states()[-1]
    assert (game["reason"], game["result"]) == ("rules", last.result), game["detail"]
    assert game["scores"] == list(last.scores)


def test_a_python_and_a_c_bot_play_both_games(stack, sandbox, tmp_path):
    with Site(tmp_path, **stack) as site:
        author = site.token("author")
        for ruleset, format in (("awale", "round-robin"), ("mweso", "single-elimination")):
            versions = [
                site.upload("snake", "snake.py", python_bot(), ruleset=ruleset, token=author),
                site.upload("sea", "sea.c", c_bot(), ruleset=ruleset, token=author),
            ]
            assert [version["status"] for version in versions] == ["ready"] * 2, versions
            entrants = [*(v["id"] for v in versions), site.house_version("greedy", ruleset)]
            terms = {"ruleset": ruleset, "format": format, "games_per_match": 4}
            tournament = site.finished(site.start_tournament(entrants, **terms))

            games = site.get_all("games", tournament=tournament["id"])
            assert len(games) == sum(line["points"] for line in tournament["standings"]) >= 8
            for game in games:
                assert_follows_the_rules(game)
            wait_for(lambda ruleset=ruleset: not api_differences(site, ruleset), "the ratings")
    assert "WARNING" not in site.output and "Traceback" not in site.output


def test_a_version_that_does_not_compile_fails_and_the_old_one_stays_active(site):
    good = site.upload("mender", "bot.c", c_bot())
    bad = site.upload("mender", "bot.c", c_bot(turn="no_such_name++;"))

    assert "bot.c" in good["log"] and "trial" in good["log"].lower()
    assert bad["status"] == "failed" and "no_such_name" in bad["log"]
    assert site.get("bots", name="mender")["items"][0]["active_version"] == good["id"]


def test_each_way_to_fail_loses_the_game_and_the_tournament_finishes(site):
    # They behave in the trial game, which has another time control.
    misdeeds = {
        "crash": ("crash", "sys.exit(3)"),
        "hang": ("timeout", "time.sleep(600)"),
        "illegal": ("illegal", "words[3] = 'Z'"),
        "garbage": ("illegal", "os.write(1, b'\\0\\xff garbage\\n')"),
        "memory": ("memory", "hoard = bytearray(2 ** 30)"),
    }
    reasons = {}
    for name, (reason, deed) in misdeeds.items():
        source = python_bot(game="armed = words[4] == '300ms'", turn=f"if armed: {deed}")
        reasons[site.upload(f"misdeed-{name}", "bot.py", source)["id"]] = reason
    judge = site.house_version("random")

    started = site.start_tournament([judge, *reasons], format="gauntlet", time_control="300ms")
    tournament = site.finished(started)
    games = site.get_all("games", tournament=tournament["id"])
    assert len(games) == 10
    for game in games:
        seats = {"S": game["south_version"], "N": game["north_version"]}
        assert seats.pop(game["result"]) == judge
        assert game["reason"] == reasons[seats.popitem()[1]], game["detail"]


@pytest.mark.slow
def test_each_format_runs_with_an_odd_field(site):
    entrants = [site.upload(f"odd-{n}", "bot.c", c_bot(top=f"int n{n};"))["id"] for n in range(3)]
    entrants += [site.house_version("random"), site.house_version("greedy")]
    started = [site.start_tournament(entrants, format=format) for format in FORMATS]

    for tournament in map(site.finished, started):
        assert [line["rank"] for line in tournament["standings"]] == [1, 2, 3, 4, 5]
        matches = site.get_all("matches", tournament=tournament["id"])
        games = site.get_all("games", tournament=tournament["id"])
        played = [match for match in matches if None not in match["versions"]]
        assert sum(sum(match["points"]) for match in played) == len(games) > 0
        for game in games:
            assert_follows_the_rules(game)
