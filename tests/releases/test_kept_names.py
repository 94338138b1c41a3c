"""What the upgrade from 1.0.0, which kept no names, makes of its tournaments."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.releases import releases
from tests.support.site import Site

NAMES = """
    SELECT tournament.status, entry.bot_name, entry.owner_name, bot.name, coalesce(username, '')
    FROM tournaments_entry entry
    JOIN tournaments_tournament tournament ON tournament.id = tournament_id
    JOIN tournaments_bot bot ON bot.id = bot_id
    LEFT JOIN accounts_user owner ON owner.id = owner_id
"""
CLOSE_AN_ACCOUNT = """
    UPDATE tournaments_bot SET owner_id = NULL, is_deleted = 1
    WHERE id = (SELECT max(id) FROM tournaments_bot WHERE owner_id) RETURNING id
"""


@pytest.mark.slow
def test_events_that_were_over_get_todays_names_and_stay_rated(tmp_path):
    site = Site(tmp_path)
    releases()[0].unpack_data(site.data)
    with closing(sqlite3.connect(site.data / "aloka.sqlite3")) as database, database:
        erased = database.execute(CLOSE_AN_ACCOUNT).fetchall()

    site.run("user", "newcomer")

    with closing(sqlite3.connect(site.data / "aloka.sqlite3")) as database:
        entries = database.execute(NAMES).fetchall()
        marked = database.execute("SELECT id FROM tournaments_bot WHERE is_owner_erased").fetchall()
        rated = database.execute("SELECT DISTINCT rated FROM tournaments_tournament").fetchall()
    over = [row[1:] for row in entries if row[0] == "finished"]
    assert any(owner for *_, owner in over)
    assert [row[:2] for row in over] == [row[2:] for row in over]
    assert {row[1:3] for row in entries if row[0] != "finished"} == {("", "")}
    assert (marked, rated) == (erased, [(1,)])
