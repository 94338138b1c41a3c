"""Workers that come and go, stop and lose their servers, and what they log and keep."""

import json
import logging
import os
import re
import sys
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from aloka.backends.log_formats import JsonFormatter, TextFormatter
from aloka.processes import workers as worker_processes
from aloka_sandbox.uploads import Upload
from aloka_tournaments.arena.arena import Arena
from benchmarks import failures
from benchmarks.failure_audit import audit, unplanned_games
from benchmarks.failure_site import BOT, BusySite, family, has_bots, name_of
from tests.support.backups import query
from tests.support.releases import releases
from tests.support.servers import Postgres, Redis, wait_for

SLOW_BOT = BOT.format(habit=0).replace("0.0005", "0.5 if words[2] == '9000' else 0")


def assert_sound(site):
    assert not any(audit(site).values()), audit(site)


def test_a_log_line_stays_one_line_and_keeps_its_fields():
    try:
        raise ValueError("the cause")
    except ValueError:
        fields = {"msg": "Fault", "levelname": "ERROR", "error": "one\ntwo\x1b[2J", "match": 7}
        plain = logging.makeLogRecord(fields)
        failed = logging.makeLogRecord(fields | {"exc_info": sys.exc_info()})
    assert TextFormatter().format(plain).endswith(r"Fault error='one\ntwo\x1b[2J' match=7")
    (line,) = JsonFormatter().format(failed).splitlines()
    logged = json.loads(line)
    assert (logged["level"], logged["match"], logged["error"]) == ("error", 7, fields["error"])
    assert "ValueError: the cause" in logged["traceback"]


@pytest.mark.parametrize(
    ("error", "status", "sentence"),
    [(OperationalError("refused"), 503, "cannot use its database"), (KeyError(1), 500, "its own")],
)
def test_an_outage_is_a_sentence_and_only_a_bug_logs_a_traceback(
    db, client, caplog, error, status, sentence
):
    def fail(*arguments, **options):
        raise error

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        answer, page = client.get("/api/v1/games"), client.get("/status/")
    assert answer.status_code == status and sentence in answer.json()["detail"]
    assert ("Traceback" in caplog.text) == (status == 500)
    assert page.status_code == status and ('id="outage"' in page.text) == (status == 503)


@pytest.mark.slow
def test_an_upload_that_s3_refuses_is_a_sentence(cast, client, settings, object_store):
    bucket = object_store.new_bucket()
    options = {
        "bucket_name": bucket["ALOKA_S3_BUCKET"],
        "endpoint_url": bucket["ALOKA_S3_ENDPOINT"],
        "access_key": bucket["ALOKA_S3_ACCESS_KEY"],
        "secret_key": "wrong",
    }
    s3 = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
    settings.STORAGES = settings.STORAGES | {"default": s3}
    client.raise_request_exception = False
    client.force_login(cast.owner)
    form = {"name": "new", "ruleset": "awale", "file": SimpleUploadedFile("bot.py", b"print()")}
    page = client.post("/my-bots/upload/", form)
    assert page.status_code == 503 and "its file storage" in page.text
    assert not cast.owner.bots.exists()


def test_a_worker_drops_the_builds_that_it_no_longer_uses(sandbox, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("ALOKA_DATA", str(tmp_path))
    uploads = [Upload("bot.py", f"print({number})".encode()) for number in range(3)]
    builder = Arena.open().builder
    unused, recent, used_again = (builder.build(upload).command.folder for upload in uploads)
    settings.ALOKA_KEEP_BUILDS_DAYS = 5
    for folder, days in ((unused, 6), (recent, 4), (used_again, 6)):
        os.utime(folder.parent, (time.time() - days * 86400,) * 2)
    builder.build(uploads[2])

    worker_processes.drop_unused_builds()
    assert [folder.exists() for folder in (unused, recent, used_again)] == [False, True, True]
    assert builder.build(uploads[0]).command.folder.exists()


@pytest.mark.slow
def test_a_stop_in_mid_game_is_no_fault_leaves_no_process_and_logs_json(tmp_path, sandbox):
    logs = {"ALOKA_LOG_FORMAT": "json", "ALOKA_LOG_LEVEL": "info"}
    with BusySite(tmp_path, ALOKA_STOP_SECONDS="1", **logs) as site:
        entrants = [site.upload("slow", "bot.py", SLOW_BOT)["id"], site.house_version("random")]
        site.finished(site.start_tournament(entrants))
        site.start_tournament(entrants, time_control="9s")
        wait_for(lambda: any(map(has_bots, site.claims())), "a game")
        everything = family(*site.commands())
    assert site.server.returncode == 0
    wait_for(lambda: not any(map(name_of, everything)), "every process to end")
    assert site.rows("SELECT state, attempts FROM tournaments_match ORDER BY id") == [
        ("done", 0),
        ("queued", 0),
    ]
    assert site.count("tournaments_fault") == site.count("tournaments_worker") == 0

    logged = [json.loads(line) for line in site.output.splitlines() if line.startswith("{")]
    (played,) = (line for line in logged if line["message"] == "Played")
    assert (played["games"], played["level"], played["process"][:6]) == (2, "info", "games-")
    assert all(line["level"] == "info" for line in logged), logged


@pytest.mark.slow
def test_workers_join_and_leave_during_an_event(tmp_path, postgres, redis_server, sandbox):
    quick = {"ALOKA_LEASE_SECONDS": "5", "ALOKA_STOP_SECONDS": "0"}
    with BusySite(tmp_path, postgres, redis_server, workers=0, **quick) as site:
        first = site.spawn("worker", "--workers", "1")
        site.enrol(habits=[0, 0.5])
        event = site.start_tournament(site.entrants, games_per_match=10)
        with failures.caught_playing(site):
            first.terminate()
        first.wait()
        assert site.count("tournaments_worker") == 0
        left_behind = site.games()

        site.spawn("worker", "--workers", "1")
        failures.kill_a_worker(site)
        site.spawn("worker", "--workers", "1")
        site.finished(event)
        assert left_behind < site.games() == 30
        assert_sound(site)


@pytest.mark.slow
def test_play_goes_on_after_redis_and_postgresql_restart(tmp_path, sandbox):
    with (
        Postgres() as postgres,
        Redis() as redis,
        BusySite(tmp_path, postgres, redis, workers=1, ALOKA_LEASE_SECONDS="5") as site,
    ):
        site.enrol(habits=[0, 0.5])
        event = site.start_tournament(site.entrants, games_per_match=10)

        with failures.caught_playing(site) as (_, claim):
            redis.stop()
        wait_for(lambda: not failures.is_held(site, claim), "the slice to be stored")
        gone = re.compile("games-1: (consumer|Couldn't ack)")
        wait_for(lambda: gone.search(site.output), "the worker to find Redis gone")
        assert "The broker does not answer" in site.http.get(f"{site.url}/status/").text
        redis.start()

        with failures.caught_playing(site):
            postgres.stop()
        wait_for(lambda: "games-1: Fault" in site.output, "the slice to be lost")
        page = site.http.get(f"{site.url}/status/")
        assert page.status_code == 503 and "cannot use its database" in page.text
        postgres.start()

        site.finished(event)
        assert_sound(site)


def test_the_audit_finds_what_a_failure_could_break(tmp_path):
    site = BusySite(tmp_path)
    releases()[0].unpack_data(site.data)
    query(site, "DELETE FROM tournaments_match WHERE ruleset != 'awale' OR state != 'done'")
    assert list(unplanned_games(site)) == []
    query(site, "UPDATE tournaments_game SET seed = seed + 1 WHERE id = 1")
    assert len(list(unplanned_games(site))) == 1
    query(site, "DELETE FROM tournaments_game WHERE number = 2")
    assert any("has 1 games" in problem for problem in unplanned_games(site))
