"""A site behind the real PgBouncer."""

import signal
from contextlib import contextmanager

import psycopg
import pytest

from tests.support.doctor import diagnosis
from tests.support.servers import PgBouncer, wait_for
from tests.support.site import Site

pytestmark = pytest.mark.slow

# Each transaction gets another connection, which forgets what the one before did to it.
FORGETFUL = {"pool_mode": "transaction", "server_round_robin": 1, "server_reset_query_always": 1}

HOLD_START_LOCK = """
from aloka.migrating import start_lock
with start_lock():
    print("held")
    input()
"""
HOLD_IN_TRANSACTION = """
from django.db import connection, transaction
with transaction.atomic():
    connection.cursor().execute("SELECT pg_advisory_xact_lock(1)")
    print("held")
    input()
"""
ITERATE = """
from aloka_tournaments.models import Version
print(len(list(Version.objects.iterator(chunk_size=2))) == Version.objects.count() > 2)
"""
REPEAT_A_QUERY = """
from django.db import connection
from aloka.cli.site.startup import open_site
from aloka_tournaments.keyed import keys
open_site()
secret = keys.issue("lab")
print({keys.authenticate(secret).name for _ in range(10)}, end=" ")
print(*connection.cursor().execute("SELECT count(*) FROM pg_prepared_statements").fetchone())
"""


@pytest.fixture(scope="module")
def pooler(postgres):
    with PgBouncer(postgres, **FORGETFUL) as server:
        yield server


@contextmanager
def holding(site, code):
    with site.python(code) as process:
        try:
            assert process.stdout.readline() == "held\n"
            yield process
        finally:
            process.kill()


def locks(site):
    with psycopg.connect(site.environment["DATABASE_URL"]) as connection:
        ours = "SELECT oid FROM pg_database WHERE datname = current_database()"
        query = f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND database = ({ours})"
        return len(connection.execute(query).fetchall())


@pytest.mark.parametrize("settings", [{"pool_mode": "session"}, FORGETFUL], ids=["session", "txn"])
def test_a_site_plays_and_is_backed_up_and_restored(settings, postgres, tmp_path, sandbox):
    with PgBouncer(postgres, default_pool_size=50, **settings) as pooler:
        with Site(tmp_path / "old", DATABASE_URL=pooler.new_database()) as site:
            entrants = [site.house_version(name) for name in ("random", "greedy")]
            site.finished(site.start_tournament(entrants))
            games = site.get_all("games")
            assert diagnosis(site, "database")[0] == "ok"
            with site.python(ITERATE) as process:
                assert process.stdout.read() == "True\n"
            site.run("backup", tmp_path / "backup")
        copy = Site(tmp_path / "new", DATABASE_URL=pooler.new_database())
        copy.run("restore", tmp_path / "backup")
        with copy:
            assert copy.get_all("games") == games and len(games) == 2


def test_parts_that_start_together_share_a_pool_smaller_than_their_number(postgres, tmp_path):
    with PgBouncer(postgres, default_pool_size=2, **FORGETFUL) as pooler:
        site = Site(tmp_path, DATABASE_URL=pooler.new_database())
        starters = [site.spawn("user", f"user{number}") for number in range(3)]
        assert [process.wait() for process in starters] == [0, 0, 0], site.output
        assert locks(site) == 0


def test_frozen_processes_lose_their_locks_and_a_slow_start_does_not(postgres, pooler, tmp_path):
    slow, starter, worker, direct = (
        Site(tmp_path, DATABASE_URL=server.new_database())
        for server in (pooler, pooler, pooler, postgres)
    )
    with (
        holding(slow, HOLD_START_LOCK),
        holding(starter, HOLD_START_LOCK) as frozen_starter,
        holding(worker, HOLD_IN_TRANSACTION) as frozen_worker,
        holding(direct, HOLD_IN_TRANSACTION) as frozen_direct,
    ):
        assert [locks(site) for site in (slow, worker, direct)] == [1, 1, 1]
        for process in (frozen_starter, frozen_worker, frozen_direct):
            process.send_signal(signal.SIGSTOP)
        wait_for(lambda: not any(map(locks, (starter, worker, direct))), "the locks to be freed")
        assert locks(slow) == 1


def test_the_address_can_still_choose_how_long_a_transaction_may_idle(postgres, tmp_path):
    show = """
from django.db import connection, transaction
with transaction.atomic(), connection.cursor() as cursor:
    print(*cursor.execute("SHOW idle_in_transaction_session_timeout").fetchone())
"""
    url = f"{postgres.new_database()}?options=-c%20idle_in_transaction_session_timeout%3D40s"
    with Site(tmp_path, DATABASE_URL=url).python(show) as process:
        assert process.stdout.read() == "40s\n"


def test_a_frequent_query_is_prepared_but_not_behind_a_pooler(postgres, pooler, tmp_path):
    for server, prepared in ((postgres, 1), (pooler, 0)):
        with Site(tmp_path, DATABASE_URL=server.new_database()).python(REPEAT_A_QUERY) as process:
            assert process.stdout.read() == f"{{'lab'}} {prepared}\n"


def test_the_doctor_names_what_a_pooler_refuses(postgres, pooler, tmp_path):
    url = f"{pooler.new_database()}?options=-c%20jit%3Doff"
    verdict, text = diagnosis(Site(tmp_path), "database", DATABASE_URL=url)
    assert verdict == "FAILED" and "Remove that option from DATABASE_URL" in text
    with PgBouncer(postgres, pool_mode="statement") as strict:
        verdict, text = diagnosis(Site(tmp_path), "database", DATABASE_URL=strict.new_database())
    assert verdict == "FAILED" and "pool_mode" in text
