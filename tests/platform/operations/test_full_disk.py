"""A disk that is really full is a clear fault, and corrupts nothing."""

import random
import shutil
from contextlib import suppress

import psycopg
import pytest
from redis import Redis

from aloka.operations.backups import archive
from benchmarks.failure_audit import audit
from benchmarks.failure_site import BusySite
from tests.support.backups import query, refusal, stored_files
from tests.support.disks import mounted_disk
from tests.support.releases import releases
from tests.support.servers import Postgres, wait_for
from tests.support.site import Site
from tests.support.visits import sign_up, submit

BACKUP = releases()[0].backup


def test_a_backup_says_so_and_keeps_the_one_before(small_disk, tmp_path):
    site, target = Site(tmp_path), small_disk.folder / "file"
    releases()[0].unpack_data(site.data)
    target.write_bytes(BACKUP.read_bytes())
    with small_disk.full(but=16_384):
        said = refusal(site, "backup", target)
    assert said == f"Cannot write the backup {target}: No space left on device.\n"
    assert list(small_disk.folder.iterdir()) == [target]
    assert target.read_bytes() == BACKUP.read_bytes()


@pytest.mark.slow
def test_a_restore_leaves_nothing_and_can_be_run_again(small_disk, tmp_path):
    site = Site(tmp_path, ALOKA_DATA=str(small_disk.folder / "data"))
    site.data = small_disk.folder / "data"
    with small_disk.full(but=300_000):
        assert "full" in refusal(site, "restore", BACKUP)
    assert not query(site, "SELECT name FROM sqlite_master") and not stored_files(site)
    site.run("restore", BACKUP)
    with archive.reading(BACKUP) as backup:
        assert set(stored_files(site)) == set(backup.manifest.uploads)


@pytest.mark.slow
def test_a_site_says_so_and_goes_on_once_there_is_room(small_disk, tmp_path, sandbox):
    places = {"ALOKA_DATA": str(small_disk.folder / "data"), "TMPDIR": str(small_disk.folder)}
    small = b"print('ready')"
    # Django spools one as large as this to a temporary file before any view sees it.
    large = b"# " + random.Random(1).randbytes(1_500_000).hex().encode()

    with BusySite(tmp_path, ALOKA_LEASE_SECONDS="5", **places) as site:
        author = sign_up(site, "ama", "sowing by the river")
        site.enrol(habits=[0, 0.5])
        event = site.start_tournament(site.entrants, games_per_match=30)
        wait_for(site.games, "a game")
        site.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # Or SQLite would have room set aside.
        files, versions = stored_files(site), site.count("tournaments_version")
        with small_disk.full():
            for content in (small, large):
                file, fields = {"file": ("bot.py", content)}, {"name": "new", "ruleset": "awale"}
                page = submit(author, f"{site.url}/my-bots/upload/", file, **fields)
                assert page.status_code == 507 and "disk is full" in page.text
                answer = site.http.post(
                    f"{site.url}/api/v1/versions",
                    data={"bot": "new", "ruleset": "awale"},
                    files=file,
                    headers={"Authorization": f"Bearer {site.organiser_token}"},
                )
                assert answer.status_code == 507 and "disk is full" in answer.json()["detail"]
            assert "The disk is full" in site.http.get(f"{site.url}/status/").text
            wait_for(lambda: "database or disk is full" in site.output, "the log to say so")
            assert site.get(f"tournaments/{event['id']}")["status"] == "running"
        assert (stored_files(site), site.count("tournaments_version")) == (files, versions)

        site.finished(event)
        assert not any(audit(site).values()), audit(site)
        assert site.rows("PRAGMA integrity_check") == [("ok",)]


@pytest.fixture
def small_postgresql(tmp_path, redis_server, sandbox):
    """A site that is playing a long match, that match's event, and the disk of its tables."""
    with Postgres() as postgres, mounted_disk(postgres.folder / "disk") as disk:
        site = BusySite(tmp_path, postgres, redis_server, workers=1)
        # Only the tables go there: a server whose log of writes has no room stops altogether.
        shutil.chown(disk.folder, postgres.user)
        server, _, name = site.environment["DATABASE_URL"].rpartition("/")
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{disk.folder}'")
            connection.execute(f"ALTER DATABASE {name} SET TABLESPACE small")
            # After a vacuum of its catalogue, it must write a file before it lets anyone connect.
            connection.execute("ALTER SYSTEM SET autovacuum = off")
            connection.execute("SELECT pg_reload_conf()")
        with site:
            site.enrol(habits=[0])
            event = site.start_tournament(site.entrants, games_per_match=200)
            wait_for(site.games, "a game")
            yield site, event, disk


def connect(site):
    return psycopg.connect(site.environment["DATABASE_URL"], autocommit=True)


def pages_say_full(site, event):
    pages = ("status", f"tournaments/{event['id']}")
    return all("database is full" in site.http.get(f"{site.url}/{page}/").text for page in pages)


@pytest.mark.slow
def test_a_full_postgresql_is_named_and_play_resumes_by_itself(small_postgresql):
    site, event, disk = small_postgresql
    # A match stalls only if its row and its worker's can still be updated, which takes room.
    with connect(site) as connection:
        for table in ("tournaments_match", "tournaments_worker"):
            indexes = site.rows(f"SELECT indexname FROM pg_indexes WHERE tablename = '{table}'")
            for (name,) in [(table,), *indexes]:
                connection.execute(f'ALTER TABLE "{name}" SET TABLESPACE pg_default')
    with disk.full():
        wait_for(lambda: site.count("tournaments_match WHERE state = 'stalled'"), "a stall")
        assert pages_say_full(site, event)
    assert site.finished(event, 120)["games_played"] == 200
    assert not any(audit(site).values()), audit(site)


@pytest.mark.slow
def test_it_is_still_named_when_a_worker_has_no_room_to_report(small_postgresql):
    site, event, disk = small_postgresql
    with disk.full(), connect(site) as reader, connect(site) as writer:
        # While this reader may want a row's old versions, their room is not used again.
        reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        with suppress(psycopg.errors.DiskFull):
            while writer.execute("UPDATE tournaments_worker SET seen_at = now()").rowcount:
                pass
        status = f"{site.url}/status/"
        wait_for(lambda: "No worker is running" in site.http.get(status).text, "its silence")
        # With no worker nothing else is tried, so what the match's faults left would soon lapse.
        with Redis.from_url(site.environment["REDIS_URL"]) as cache:
            for key in cache.keys("aloka:sealed:*"):
                cache.delete(key)
        wait_for(lambda: pages_say_full(site, event), "the pages to name the cause")
    assert site.finished(event, 120)["games_played"] == 200
    assert not any(audit(site).values()), audit(site)
