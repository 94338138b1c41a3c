"""`aloka backup` and `aloka restore`, run as their users do."""

import json
import re
import shutil
import subprocess
import sys
import threading
import tracemalloc
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
from django.core.files.storage import default_storage
from django.db import connection

import aloka_tournaments
from aloka.operations.backups import archive, saving, tables
from aloka_tournaments.bots import deleting, stored_sources
from aloka_tournaments.models import Fault, Game, Scale
from benchmarks.failure_site import BusySite
from tests.support.backups import altered, query, refusal, stored_files
from tests.support.recomputation import api_differences
from tests.support.releases import releases
from tests.support.servers import wait_for
from tests.support.site import Site
from tests.support.visits import log_in, sign_up, source_of, visitor

RELEASE = releases()[-1]
# A restore forgets what the old site's processes were doing.
TRANSIENT_TABLES = ("django_migrations", "sqlite_sequence", "tournaments_pulse")
TRANSIENT_COLUMNS = ("token", "due_at", "attempts")


@pytest.fixture
def old_site(tmp_path):
    site = Site(tmp_path / "old")
    RELEASE.unpack_data(site.data)
    return site


def everything_in(site):
    """As SQLite holds it, so that nothing which a backup rounds or drops goes unseen."""
    contents = {"files": stored_files(site), "key": (site.data / "secret-key").read_text()}
    for (table,) in query(site, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table not in TRANSIENT_TABLES:
            names = query(site, f"SELECT name FROM pragma_table_info('{table}') ORDER BY name")
            columns = ", ".join(f'"{name}"' for (name,) in names if name not in TRANSIENT_COLUMNS)
            rows = query(site, f"SELECT {columns} FROM {table}")
            contents[table] = {tuple(map(in_one_spelling, row)) for row in rows}
    return contents


def upgraded(site):
    """A restore ends by upgrading the tables, so the original is compared after the same step."""
    code = "from aloka.cli.site.startup import open_site; open_site()"
    subprocess.run([sys.executable, "-c", code], env=site.environment, check=True)
    return site


def in_one_spelling(value):
    """PostgreSQL does not keep the order of a JSON object. SQLite's own clock writes 3 decimals."""
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d [\d:]{8}(\.\d+)?", value):
        return datetime.fromisoformat(value)
    is_object = isinstance(value, str) and value.startswith(('{"', '[{"'))
    return json.dumps(json.loads(value), sort_keys=True) if is_object else value


@pytest.mark.slow
def test_a_restored_site_holds_the_same_and_refuses_a_second_restore(old_site, tmp_path):
    done = old_site.run("backup", "a backup é.zip")
    assert f"Saved {query(old_site, 'SELECT count(*) FROM tournaments_game')[0][0]} " in done.stdout
    new = Site(tmp_path / "new")
    new.run("restore", old_site.folder / "a backup é.zip")
    assert everything_in(new) == everything_in(upgraded(old_site))

    said = refusal(new, "restore", RELEASE.backup, "--replace-unused")
    assert "already has data (games, " in said
    assert everything_in(new) == everything_in(old_site)


@pytest.mark.slow
def test_nothing_is_lost_through_postgresql_and_s3(old_site, tmp_path, server_stack, object_store):
    bucket = object_store.new_bucket()
    servers, back = Site(tmp_path / "servers", **server_stack, **bucket), Site(tmp_path / "back")
    servers.run("restore", RELEASE.backup)
    assert len(object_store.names(bucket)) == len(stored_files(old_site))
    servers.run("backup", tmp_path / "second")
    back.run("restore", tmp_path / "second")
    assert everything_in(back) == everything_in(upgraded(old_site))

    said = refusal(servers, "backup", tmp_path / "third", ALOKA_S3_SECRET_KEY="wrong")
    assert said.startswith("Cannot write the backup") and not (tmp_path / "third").exists()


def test_there_is_no_backup_of_a_site_that_was_never_started(tmp_path):
    site = Site(tmp_path)
    assert "There is no site in" in refusal(site, "backup", "file")
    assert not (site.data / "aloka.sqlite3").exists() and not (tmp_path / "file").exists()


def test_a_lost_upload_is_reported_and_the_rest_is_saved(old_site):
    lost = min(stored_files(old_site))
    (old_site.data / "files" / stored_sources.path_of(lost)).unlink()
    assert lost in refusal(old_site, "backup", "file")
    with archive.reading(old_site.folder / "file") as backup:
        assert set(backup.manifest.uploads) == set(stored_files(old_site))


@pytest.mark.slow
def test_a_site_that_was_only_started_is_replaced_wholly_or_not_at_all(tmp_path, stack, sandbox):
    with Site(tmp_path, **stack) as site:
        assert "--replace-unused" in refusal(site, "restore", RELEASE.backup)
        assert "Stop the site" in refusal(site, "restore", RELEASE.backup, "--replace-unused")

    def contents():
        site.run("backup", "now")
        with archive.reading(tmp_path / "now") as backup:
            rows = {label: list(backup.rows(label)) for label in backup.manifest.tables}
            return backup.manifest.secret_key, rows, stored_files(site)

    def orphan_a_game(lines):
        first, _, rest = lines.partition(b"\n")
        return json.dumps([10**6, *json.loads(first)[1:]]).encode() + b"\n" + rest

    before = contents()
    broken = altered(RELEASE.backup, tmp_path / "bad", "tables/tournaments.game.j", orphan_a_game)
    said = refusal(site, "restore", broken, "--replace-unused")
    assert "This database refuses a reference" in said and "tournaments_gamelog" in said
    assert contents() == before

    site.run("restore", RELEASE.backup, "--replace-unused")
    assert len(contents()[1]["tournaments.game"]) >= len(RELEASE.facts["games"])


LATER_MIGRATION = """
from django.db import migrations, models

def count_moves(apps, editor):
    for game in apps.get_model("tournaments", "Game").objects.all():
        game.plies = len(game.played.split())
        game.save()

class Migration(migrations.Migration):
    dependencies = [("tournaments", "{latest}")]
    operations = [
        migrations.RenameField("Game", "moves", "played"),
        migrations.AddField("Game", "plies", models.IntegerField(default=0)),
        migrations.RunPython(count_moves),
    ]
"""
LATER_RELEASE = """
import aloka.cli, aloka.settings
aloka.settings.MIGRATION_MODULES = {"tournaments": "later_migrations"}
aloka.cli.main()
"""


@pytest.mark.slow
def test_a_later_release_migrates_a_backup_and_an_earlier_one_refuses_its_own(tmp_path, stack):
    later = Site(tmp_path / "later", command=(sys.executable, "-c", LATER_RELEASE), **stack)
    migrations = later.folder / "later_migrations"
    shutil.copytree(Path(aloka_tournaments.__file__).parent / "migrations", migrations)
    latest = max(path.stem for path in migrations.glob("0*.py"))
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(latest=latest))

    later.run("restore", RELEASE.backup)
    later.run("backup", tmp_path / "file")
    with archive.reading(tmp_path / "file") as backup:
        columns = backup.manifest.tables["tournaments.game"].columns
        game = dict(zip(columns, next(backup.rows("tournaments.game")), strict=True))
    moves = RELEASE.facts["games"][0]["moves"]
    assert (game["played"].split(), game["plies"]) == (moves, len(moves))
    assert "newer release" in refusal(Site(tmp_path / "earlier"), "restore", tmp_path / "file")


def test_rows_pass_through_without_filling_the_memory(db):
    columns, size = ["at", "worker", "work", "message"], 4000
    rows = (["2020-01-01 00:00:00+00:00", "", "", f"{n:{size}}"] for n in range(size))
    tracemalloc.start()
    try:
        tables.insert_rows(Fault, columns, rows)
        assert sum(1 for _ in tables.read_rows(Fault)) == size
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < size * size / 3


def in_another_connection(function):
    def run():
        try:
            function()
        finally:
            connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()


@pytest.mark.django_db(transaction=True)
def test_results_that_come_during_a_backup_neither_wait_nor_get_in(cast, tmp_path, monkeypatch):
    tournament = cast.play(cast.tournament(4), matches=1)
    read_rows = tables.read_rows

    def read_while_games_come(model):
        if model._meta.label == "tournaments.Game":
            in_another_connection(lambda: cast.play(tournament))
        return read_rows(model)

    monkeypatch.setattr(tables, "read_rows", read_while_games_come)
    saved = saving.save_site(tmp_path / "file").manifest.tables
    assert (saved["tournaments.game"].rows, saved["tournaments.gamelog"].rows) == (2, 4)
    assert Game.objects.count() == Scale.objects.get().games == 12


@pytest.mark.django_db(transaction=True)
def test_a_bot_that_is_deleted_during_a_backup_is_not_saved_without_its_source(
    cast, tmp_path, monkeypatch
):
    kept, doomed = cast.version(), cast.version()
    read_upload = saving._read_upload

    def read_after_deletion(digest):
        in_another_connection(lambda: deleting.delete_bot(doomed.bot))
        default_storage.delete(stored_sources.path_of(doomed.digest))  # As if an hour had passed.
        return read_upload(digest)

    monkeypatch.setattr(saving, "_read_upload", read_after_deletion)
    manifest, lost = saving.save_site(tmp_path / "file")
    assert (manifest.uploads, lost) == ([kept.digest], set())


@pytest.mark.slow
def test_a_busy_sqlite_site_moves_to_postgresql(tmp_path, server_stack, sandbox):
    with BusySite(tmp_path / "old") as old:
        author, token = sign_up(old, "ama", "sowing by the river"), old.token("ama")
        source = b"# \xc3\xa9\r\nprint("
        upload = old.upload("mine", "bot.py", source, token=token)
        old.enrol(habits=[0, 0.5])
        event = old.start_tournament(old.entrants, games_per_match=20)
        old.keep_busy()
        old.wait_for(lambda: old.get("ratings", ruleset="awale")["count"], "ratings")
        before = old.games()
        old.run("backup", tmp_path / "file")
        games = old.get_all("games")

    new = Site(tmp_path / "new", **server_stack)
    new.run("restore", tmp_path / "file")
    with psycopg.connect(server_stack["DATABASE_URL"]) as database:
        restored = database.execute("SELECT count(*) FROM tournaments_game").fetchone()[0]
        # The other events only kept the old site busy.
        others = "UPDATE tournaments_tournament SET status = 'paused' WHERE id != %s"
        database.execute(others, [event["id"]])
    assert before <= restored <= len(games)

    with new:
        assert new.get_all("games")[:restored] == games[:restored]
        assert new.get("me", token)["name"] == "ama"
        assert source_of(new, log_in(new, "ama", "sowing by the river"), upload) == source
        assert source_of(new, visitor(author.cookies["sessionid"]), upload) == source
        assert new.upload("mine", "bot.py", source, token=token)["id"] > max(old.entrants)
        new.finished(event)
        assert new.get("games", tournament=event["id"])["count"] == 3 * 20
        wait_for(lambda: not api_differences(new), "ratings that count old and new games")
    with psycopg.connect(server_stack["DATABASE_URL"]) as database:
        assert database.execute("SELECT message FROM tournaments_fault").fetchall() == []
