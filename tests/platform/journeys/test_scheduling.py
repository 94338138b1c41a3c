"""What a running site does by itself."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.bots import c_bot, python_bot
from tests.support.servers import wait_for
from tests.support.site import Site

pytestmark = pytest.mark.slow


def query(site, statement):
    with closing(sqlite3.connect(site.data / "aloka.sqlite3", timeout=30)) as database:
        return database.execute(statement).fetchone()[0]


def test_the_ladder_rates_a_new_upload_and_then_rests(sandbox, tmp_path):
    settings = {"ALOKA_LADDER": "on", "ALOKA_LADDER_BUDGET": "2", "ALOKA_LADDER_TIME": "10ms"}
    with Site(tmp_path, **settings) as site:

        def rests():
            return not query(
                site,
                "SELECT (SELECT count(*) FROM tournaments_match WHERE state != 'done')"
                " + (SELECT count(*) FROM tournaments_game WHERE is_new)"
                " + (SELECT count(*) FROM tournaments_scale WHERE revision > rated_revision)",
            )

        wait_for(lambda: site.get("ratings", ruleset="omweso")["count"] and rests(), "a first rest")
        version = site.upload("newcomer", "bot.py", python_bot())
        wait_for(rests, "the ladder's rest")

        ratings = {line["version"]: line for line in site.get_all("ratings", ruleset="awale")}
        assert ratings[version["id"]]["games"] >= 2
        assert site.get("tournaments")["count"] == 0


def test_a_deadline_freezes_the_versions_and_starts_its_event(site):
    token = site.token("punctual")
    first = site.upload("punctual", "bot.py", python_bot(), token=token)
    terms = {
        "name": "By the clock",
        "admission": "public",
        "entrants": [site.house_version("random")],
        "deadline": (datetime.now(UTC) + timedelta(hours=1)).isoformat(),
    }
    tournament = site.post("tournaments", json=terms)
    site.post(f"tournaments/{tournament['id']}/entries", token, json={"bot_id": first["bot_id"]})
    in_time = site.upload("punctual", "bot.py", python_bot(start="n = 2"), token=token)
    assert site.get(f"tournaments/{tournament['id']}")["status"] == "open"

    with closing(sqlite3.connect(site.data / "aloka.sqlite3", timeout=30)) as database, database:
        database.execute(
            "UPDATE tournaments_tournament SET deadline = ? WHERE id = ?",
            (datetime.now(UTC).replace(tzinfo=None).isoformat(" "), tournament["id"]),
        )
    site.upload("punctual", "bot.py", python_bot(start="n = 3"), token=token)

    standings = site.finished(tournament)["standings"]
    assert {line["version"] for line in standings} == {in_time["id"], *terms["entrants"]}


def test_a_small_event_does_not_wait_for_a_huge_one(stack, sandbox, tmp_path):
    with Site(tmp_path, **stack) as site:
        field = [site.upload("many", "bot.c", c_bot(top=f"int n{n};"))["id"] for n in range(7)]
        field += [site.house_version("random"), site.house_version("greedy")]
        field.append(site.house_version("search"))
        huge = site.start_tournament(field, games_per_match=890)
        assert huge["matches_planned"] * huge["games_per_match"] > 40_000
        wait_for(lambda: site.get(f"tournaments/{huge['id']}")["games_played"], "its first games")

        small = site.finished(site.start_tournament(field[:2], games_per_match=16))
        huge = site.get(f"tournaments/{huge['id']}")
        assert small["games_played"] == 16
        assert huge["status"] == "running" and huge["games_played"] < 10_000
