import http.client
import json
import re
import signal
import socket
import time
from contextlib import closing

import psutil
import pytest

from benchmarks.failure_site import name_of
from tests.support.bots import CODINGAME_BOT, c_bot, python_bot
from tests.support.servers import wait_for
from tests.support.site import Site


def interrupt(process):
    """As Ctrl-C does. Gives what was running below the process and has outlived it."""
    below = psutil.Process(process.pid).children(recursive=True)
    assert below
    process.send_signal(signal.SIGINT)
    process.wait()
    _, alive = psutil.wait_procs(below, timeout=5)
    return [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]


def assert_refused(done, cause):
    assert done.returncode != 0 and cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(
            Site(tmp_path).run("serve", "--port", port, check=False), f"{port} is in use"
        )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"ALOKA_LADDER": "sometimes"}, "ALOKA_LADDER must be on or off"),
        ({"ALOKA_LADDER_BUDGET": "0"}, "ALOKA_LADDER_BUDGET must be"),
        ({"ALOKA_LADDER_TIME": "soon"}, "ALOKA_LADDER_TIME"),
        ({"ALOKA_TRIAL_TIME": "soon"}, "ALOKA_TRIAL_TIME"),
        ({"ALOKA_MAX_COMMENT_CHARS": "few"}, "ALOKA_MAX_COMMENT_CHARS"),
        ({"ALOKA_MAX_MEMORY_MB": "lots"}, "ALOKA_MAX_MEMORY_MB"),
        ({"DATABASE_URL": "mysql://localhost/aloka"}, "DATABASE_URL"),
        ({"ALOKA_DATA": "/dev/null/aloka"}, "ALOKA_DATA"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, cause):
    assert_refused(Site(tmp_path, **settings).run("scheduler", check=False), cause)


def test_a_connection_outlasts_an_upload_that_is_refused_unread(site):
    def slowly():
        for _ in range(3):
            yield b"#" * 100_000
            time.sleep(0.2)

    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        connection.request("POST", "/api/v1/versions", slowly(), {"Content-Length": "300000"})
        refusal = connection.getresponse()
        assert refusal.status == 401 and refusal.read() and not refusal.will_close
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200


def test_a_database_that_does_not_answer_is_named(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://aloka:hush@127.0.0.1:{closed.getsockname()[1]}/aloka"
        done = Site(tmp_path, DATABASE_URL=url).run("scheduler", check=False)

    assert_refused(done, "Cannot use the database")
    assert "hush" not in done.stderr


@pytest.mark.slow
def test_the_demo_plays_both_games_stops_cleanly_and_is_safe_to_start_twice(sandbox, tmp_path):
    with Site(tmp_path, "--demo") as site:
        for ruleset in ("awale", "mweso"):
            wait_for(lambda r=ruleset: site.get("ratings", ruleset=r)["count"] >= 8, "ratings", 240)
        [groups] = [each for each in site.get_all("tournaments") if "groups" in each["name"]]
        front_page = f"{site.url}/contests/{groups['id']}/"
        wait_for(lambda: 'id="podium"' in site.http.get(front_page).text, "the podium", 240)
        assert interrupt(site.server) == []
        assert len(re.findall("password", site.output)) >= 1
        first_start, key = site.output, (site.data / "secret-key").read_text()

        site.serve()
        assert site.get("bots", owner="aloka-demo")["count"] == 16
        assert site.get("tournaments")["count"] == 7
        assert {game["reason"] for game in site.get_all("games")} == {"rules"}
        assert "password" not in site.output.removeprefix(first_start)
        assert (site.data / "secret-key").read_text() == key


@pytest.mark.slow
def test_web_worker_and_scheduler_make_a_site_together(stack, sandbox, tmp_path):
    site = Site(tmp_path, **stack)
    try:
        site.spawn("worker", "--workers", "1")
        site.spawn("scheduler")
        site.wait_until_up(site.spawn("web", "--port", str(site.port)))
        site.finished(site.start_tournament([site.house_version(n) for n in ("random", "greedy")]))
        wait_for(lambda: site.get("ratings")["count"] == 2, "ratings")
    finally:
        site.stop()
    assert "Traceback" not in site.output


class TestTournament:
    @pytest.mark.slow
    def test_it_brings_its_own_workers_and_ends_on_a_table(self, sandbox, tmp_path):
        (tmp_path / "[bold]mine.py").write_text(python_bot())
        bots = ("[bold]mine.py", "house:random", "House:Greedy")
        typed = "--ruleset", "Awalé", "--format", "Round robin", "--time", "0,1 s"
        done = Site(tmp_path).run("tournament", *bots, *typed, "--unrated")

        assert re.search(r"^Rank +Bot +Points", done.stdout)
        assert "[bold]mine" in done.stdout and "6 unrated games of awale" in done.stdout
        assert "±" not in done.stdout

    def test_it_uses_a_running_site_and_stays_on_it(self, site, tmp_path):
        paths = [tmp_path / folder / "twin.c" for folder in ("one", "two")]
        for path in paths:
            path.parent.mkdir()
            path.write_text(c_bot())
        (tmp_path / "openings.txt").write_text("FfB\nA a\n")
        terms = "--games", 4, "--openings", tmp_path / "openings.txt"
        printed = json.loads(site.run("tournament", *paths, *terms, "--json").stdout)

        games = site.get(f"games?tournament={printed['id']}")["items"]
        openings = sorted("".join(game["moves"][: game["opening_plies"]]) for game in games)
        assert (printed["openings"], openings) == ("file", ["Aa", "Aa", "FfB", "FfB"])
        assert {line["bot"] for line in printed["standings"]} == {"one", "two"}
        assert site.get(f"tournaments/{printed['id']}") == printed

    @pytest.mark.slow
    def test_it_says_which_bot_plays_without_the_book(self, site, tmp_path):
        (tmp_path / "counter.py").write_text(CODINGAME_BOT)
        bots = tmp_path / "counter.py", "house:random", "house:greedy"
        terms = "--ruleset", "abapa-cg", "--dialect", "codingame", "--openings", "book"
        done = site.run("tournament", *bots, *terms, "--json")

        assert re.findall(r"The matches of (\S+) have no opening", done.stderr) == ["counter"]
        games = site.get(f"games?tournament={json.loads(done.stdout)['id']}")["items"]
        assert sorted(game["opening_plies"] > 0 for game in games) == [False] * 4 + [True] * 2

    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            ((), "at least 2"),
            (("house:greedy", "--games", "3"), "even"),
            (("house:greedy", "--format", "cup"), "no format"),
            (("nowhere.py",), "nowhere.py"),
        ],
    )
    def test_bad_input_gets_a_sentence(self, site, arguments, cause):
        before = site.get("tournaments")["count"]

        assert_refused(site.run("tournament", "house:random", *arguments, check=False), cause)
        assert site.get("tournaments")["count"] == before

    @pytest.mark.slow
    def test_ctrl_c_cancels_it_and_leaves_nothing_running(self, sandbox, tmp_path):
        site = Site(tmp_path)
        batch = site.spawn("tournament", "house:search", "house:greedy", "--games", "1000")

        def bot_runs():
            return "bwrap" in map(name_of, psutil.Process(batch.pid).children(True))

        wait_for(lambda: (site.data / "queue").exists() and bot_runs(), "a game")
        assert interrupt(batch) == []
        assert "Traceback" not in site.output
        with site:
            assert site.get("tournaments/1")["status"] == "cancelled"
