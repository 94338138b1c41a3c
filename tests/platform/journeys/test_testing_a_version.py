"""Tests on a real site: real workers, the sandbox, the command and a browser."""

import json
import os
import signal

import psutil
import psycopg
import pytest
from playwright.sync_api import expect

from aloka_engines.referee.pairs import plan_pair
from aloka_engines.time_control import TimeControl
from tests.support.author import Author
from tests.support.bots import python_bot
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.challenges import challenge_active, newer_wins
from tests.support.people import client_of
from tests.support.servers import wait_for
from tests.support.site import Site

pytestmark = pytest.mark.slow


def test_each_pair_is_stored_once_though_a_worker_is_killed(tmp_path, sandbox, server_stack):
    with (
        Site(tmp_path, ALOKA_LEASE_SECONDS="3", **server_stack) as site,
        psycopg.connect(server_stack["DATABASE_URL"], autocommit=True) as database,
    ):
        token = site.organiser_token
        slow = python_bot(game="time.sleep(0.1)")
        mine = site.upload("steady", "bot.py", slow, token=token)["id"]
        terms = {"games": 60, "sprt": [0, 1], "time_control": "2s"}
        terms |= {"version": mine, "opponent": site.house_version("random")}
        made = site.post("challenges", json=terms)

        def players():
            rows = database.execute("SELECT worker FROM tournaments_slice WHERE state = 'running'")
            names = [name for (name,) in rows]
            (slots,) = database.execute("SELECT slots FROM tournaments_worker").fetchone()
            return len(set(names)) == slots and names

        victim = int(wait_for(players, "a slice on every core")[0].rpartition(":")[2])
        assert victim in [child.pid for child in psutil.Process(site.server.pid).children(True)]
        os.kill(victim, signal.SIGKILL)
        route = f"challenges/{made['id']}"
        wait_for(lambda: site.get(route)["status"] == "finished", "the end of the test")

        seeds = [game["seed"] for game in site.get_all("games", match=made["id"])]
        planned = [plan_pair("awale", TimeControl(2000), made["seed"], n, 4) for n in range(30)]
        assert seeds == [game.setup.seed for pair in planned for game in pair]
        assert sum(site.get(route)["points"]) == 60
        faults = database.execute("SELECT message FROM tournaments_fault").fetchall()
        assert set(faults) <= {("The worker stopped answering.",)}


def test_the_command_tests_a_candidate_and_promotes_it(site, tmp_path):
    author, token = Author(tmp_path), site.token("tester")
    author.run("login", site.url, stdin=token)
    resigns = python_bot(turn="words[3] = 'resign' if turns > 3 else words[3]")
    site.upload("Tested", "bot.py", resigns, token=token)
    assert "Both are Tested v1" in author.refusal("challenge", "Tested", "Tested")
    better = site.upload("Tested", "bot.py", python_bot(), token=token, activate="false")
    test = ["--sprt", "0,200", "--openings", "book", "--adjudicate", "--time", "2s"]

    result = json.loads(author.run("challenge", "tested", "Tested", *test, "--promote", "--json"))

    assert (result["status"], result["sprt"]["verdict"]) == ("finished", "H1")
    assert "Tested v2 was promoted" in result["detail"]
    assert site.get("bots", name="Tested")["items"][0]["active_version"] == better["id"]

    waiting = author.spawn("challenge", "Tested@2", "house:random", "--sprt", "0,1", "--time", "2s")
    number = waiting.stderr.readline().split("/")[-2]
    waiting.send_signal(signal.SIGINT)
    assert "The games go on" in waiting.communicate()[1]
    assert site.get(f"challenges/{number}")["status"] == "running"
    assert site.post(f"challenges/{number}/stop", token)["status"] == "stopped"


def test_a_test_is_started_and_followed_on_a_phone(cast, live_server, new_page):
    earlier = challenge_active(cast, 2, sprt=None)
    cast.play()
    page = new_page(base_url=live_server.url, viewport=PHONE)
    session = client_of(cast.owner).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(f"/challenges/new/?version={earlier.first_id}")

    expect(page.get_by_label("SPRT bounds")).to_be_hidden()
    page.get_by_label("My own bounds").check()
    page.get_by_label("SPRT bounds").fill("[0, 200]")
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("button", name="Start the test").click()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    cast.play(judge=newer_wins)

    expect(page.locator("#verdict h2")).to_have_text("Passed")
    expect(page.locator("#promotion")).to_contain_text("was promoted")
    expect(page.get_by_role("button", name="Stop")).to_be_hidden()
    assert_accessible(page)
    assert_fits(page)
