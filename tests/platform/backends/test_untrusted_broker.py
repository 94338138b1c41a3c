"""What a worker could do with the address of the broker. The tests start their own."""

import base64
import json
import os
import pickle
import re
import signal
import subprocess
import time
from datetime import timedelta
from pathlib import Path

import pytest
import redis
import requests
from django.core.cache import caches
from django.utils import timezone

from aloka.backends import redis_cache
from aloka.backends.messages import rebuilt
from aloka_engines.house import house_source
from aloka_tournaments.jobs import queues, sweep
from aloka_tournaments.models import Match
from tests.support.parts import CHECKOUT, need_program
from tests.support.servers import Redis, wait_for
from tests.support.site import Site

PYTHON_BOT = ("main.py", house_source("random"))


class Trap:
    """Makes its file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def message(body=(["1", "ticket"], {}, {}), task="aloka.play", envelope=(), **headers):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    whole = {
        "body": base64.b64encode(content).decode(),
        "content-type": "application/json",
        "content-encoding": "utf-8",
        "headers": {"task": task, "id": "1", **headers},
        "properties": {"body_encoding": "base64", "delivery_tag": "1", "delivery_info": {}},
    }
    return json.dumps(whole | dict(envelope)).encode()


def junk(trap):
    pickled = {"content-type": "application/x-python-serialize", "content-encoding": "binary"}
    return [
        *(b"", b"\xff", b"{", b"[]", b"7", b"null", b"{}", b"[" * 5000, b" " * 10**6),
        b'{"__type__": "uuid", "__value__": 1}',
        pickle.dumps(Trap(trap)),
        message(pickle.dumps(Trap(trap)), envelope=pickled),
        message(envelope={"headers": []}),
        message(envelope={"body": 5}),
        message(task="celery.starmap"),
        message(task=["aloka.play"]),
        message([[{"a": 1}], {}, {}]),
        message([[], {"job_id": "1"}, {}]),
    ]


def disguised():
    """They have the shape of ours, and name no job or ask for more."""
    call = {"task": "aloka.mail", "args": [], "options": {"queue": "called"}}
    extras = {"callbacks": [call], "errbacks": [call], "chain": [call], "chord": call}
    return [
        message([["1", "ticket"], {"x": 1}, extras]),
        message(eta="2999-01-01T00:00:00", timelimit=7, expires=[], compression="none"),
        message(envelope={"properties": None}),
        message([["abc", "ticket"], {}, {}]),
        message([["9" * 60, ""], {}, {}]),
        message(task="aloka.nothing"),
    ]


def test_junk_is_dropped_and_nothing_but_a_jobs_name_is_believed(tmp_path):
    assert not any(rebuilt(each, "games.c") for each in junk(tmp_path / "trap"))
    for each in disguised()[:3]:
        clean = rebuilt(each, "games.c")
        assert json.loads(base64.b64decode(clean["body"])) == [["1", "ticket"], {}, {}]
        assert clean["headers"].keys() == {"task", "id"}


def test_a_pickle_in_the_caches_folder_is_a_miss(tmp_path):
    cache = caches["default"]
    cache.set("limit", [1.5], 60)
    assert cache.get("limit") == [1.5] and not cache.add("limit", [])

    trap = pickle.dumps(Trap(tmp_path / "trap"))
    for content in (trap, b"inf\n" + trap, b"1.0\n[1.5]"):
        Path(cache._key_to_file("limit")).write_bytes(content)
        assert cache.get("limit") is None
    assert not (tmp_path / "trap").exists()


def test_a_flood_hides_a_lost_message_only_for_a_while(cast, settings):
    folder = settings.ALOKA_DATA / "queue"
    folder.mkdir(exist_ok=True)
    match = cast.tournament(2).matches.get()
    flood = folder / f"0-junk@{match.queue}"
    flood.write_text("junk")

    def is_sent_again(leases):
        since = timezone.now() - timedelta(seconds=leases * settings.ALOKA_LEASE_SECONDS)
        Match.objects.update(due_at=since)
        sweep.sweep()
        return Match.objects.get().due_at > since

    try:
        assert queues.length(match.queue)
        assert [is_sent_again(leases) for leases in (1, 11)] == [False, True]
    finally:
        flood.unlink()


def test_the_cache_in_redis_cannot_be_read_or_forged(tmp_path, monkeypatch):
    with Redis() as server:
        sealed, client = redis_cache.SealedRedisCache(server.new_database(), {}), server.client
        sealed.set("live:1", {"moves": "a hidden move"}, 60)
        (first,) = client.keys()
        sealed.set("live:2", "another game", 60)
        (second,) = set(client.keys()) - {first}
        value = client.get(first)

        assert sealed.get("live:1") == {"moves": "a hidden move"}
        assert b"live" not in first and b"hidden" not in value + base64.urlsafe_b64decode(value)
        for forged in (value, value[:-8], b'[1e99, "x"]', pickle.dumps(Trap(tmp_path / "trap"))):
            client.set(second, forged)
            assert sealed.get("live:2") is None
        assert not (tmp_path / "trap").exists()

        client.pipeline().delete(second).lpush(second, "a list").execute()
        assert sealed.get("live:2") is None and sealed.get("live:1")

        with monkeypatch.context() as patch:
            later = time.time() + 361
            patch.setattr(time, "time", lambda: later)
            assert sealed.get("live:1") is None, "an old value that has been put back"

    sealed.set("live:1", "while Redis is down", 60)
    assert sealed.get("live:1") is None


def built(site, worker, name):
    """The id of a new version. It stops waiting if the worker exits."""
    form = {"bot": name, "ruleset": "awale"}
    path = "versions/{id}".format(**site.post("versions", data=form, files={"file": PYTHON_BOT}))

    def is_ready():
        assert worker.poll() is None, "the worker has exited"
        version = site.get(path, site.organiser_token)
        return version["status"] == "ready" and version["id"]

    return wait_for(is_ready, "a build")


def log_in(site, password):
    with requests.Session() as http:
        http.trust_env, page = False, f"{site.url}/account/login/"
        token = http.get(page).cookies["csrftoken"]
        form = {"login": "nobody", "password": password, "csrfmiddlewaretoken": token}
        return http.post(page, form).text


@pytest.fixture(scope="module")
def broker():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def new_site(tmp_path_factory, postgres, broker, sandbox):
    """With no worker."""
    stack = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": broker.new_database()}
    limits = {"ALOKA_LEASE_SECONDS": "3", "ALOKA_MAX_WRONG_PASSWORDS": "1"}
    site = Site(tmp_path_factory.mktemp("site"), **stack, **limits)
    try:
        site.wait_until_up(site.spawn("web", "--port", str(site.port)))
        site.spawn("scheduler")
        yield site
    finally:
        site.stop()


@pytest.mark.slow
def test_the_sites_own_address_runs_no_code_lifts_no_limit_and_loses_no_work(
    new_site, broker, tmp_path
):
    site, client, trap = new_site, broker.client, tmp_path / "trap"
    log_in(site, "a guess")
    worker = site.spawn("worker", "--workers", "1")
    bots = [built(site, worker, "first"), site.house_version("random")]

    children = Path(f"/proc/{worker.pid}/task/{worker.pid}/children")
    *parts, _presence = children.read_text().split()
    for part in parts:
        os.kill(int(part), signal.SIGSTOP)
    try:
        wait_for(lambda: not client.info()["blocked_clients"], "the worker's last request")
        cup = site.start_tournament(bots, time_control="1s")
        wait_for(lambda: client.rpop("aloka:games.python"), "a message to steal")
        client.flushall()
        client.lpush("aloka:games.python", *junk(trap), *disguised())
    finally:
        for part in parts:
            os.kill(int(part), signal.SIGCONT)

    assert site.finished(cup)["games_played"] == 2
    worker.terminate()
    assert worker.wait() == 0
    assert "Too many wrong passwords" in log_in(site, "another guess")
    assert not trap.exists() and not client.exists("aloka:called")
    assert "Dropped a message" in site.output and "Unrecoverable" not in site.output

    # A worker with no key has the database, but a data folder and a secret key of its own.
    shared = "from django.core.cache import caches; shared = caches['shared']\n"
    with site.python(
        shared + "shared.set('seen', 'yes')", ALOKA_DATA=str(tmp_path / "away")
    ) as away:
        assert away.wait() == 0
    with site.python(shared + "print(shared.get('seen'))") as home:
        assert home.stdout.read() == "yes\n"


def as_the_manual_says(word, **variables):
    need_program("redis-cli")
    blocks = re.findall(r"```sh\n(.*?)```", (CHECKOUT / "docs/broker.md").read_text(), re.S)
    (script,) = [block for block in blocks if word in block]
    environment = {"PATH": "/usr/bin:/bin", **variables}
    done = subprocess.run(
        ["sh", "-ec", script], cwd=CHECKOUT, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()[-1]


@pytest.mark.slow
def test_the_manuals_user_serves_a_keyed_worker_and_no_more_until_it_is_deleted(
    new_site, broker, tmp_path
):
    site, own_url = new_site, new_site.environment["REDIS_URL"]
    url = as_the_manual_says("SETUSER", REDIS_URL=own_url)
    url = url.replace("HOST:6379", f"127.0.0.1:{broker.port}")
    key = site.run("worker-key", "lab-1").stdout.strip()
    away = Site(tmp_path / "away", ALOKA_WORKER_KEY=key, ALOKA_URL=site.url, REDIS_URL=url)
    try:
        worker = away.spawn("worker", "--workers", "1")
        bots = [built(site, worker, "second"), site.house_version("random")]
        assert site.finished(site.start_tournament(bots))["games_played"] == 2
        # The library also tells a newer Redis its own name, and goes on if it may not.
        refused = {entry["object"] for entry in broker.client.acl_log()}
        assert {command for command in refused if not command.startswith("client|")} == set()

        client = redis.Redis.from_url(url)
        for command in (
            *("LPUSH aloka:games.python x", "DEL aloka:games.python", "BRPOP aloka:short 1"),
            *("GET aloka:sealed:1", "SET aloka:games.python x", "KEYS *", "FLUSHALL", "MONITOR"),
            *("EVAL return 0", "PUBLISH a b", "CONFIG GET *", "ACL LIST", "CLIENT LIST"),
        ):
            with pytest.raises(redis.exceptions.NoPermissionError):
                client.execute_command(*command.split())

        assert as_the_manual_says("DELUSER", REDIS_URL=own_url, NAME="lab-1") == "1"
        assert "lab-1" not in {each["user"] for each in broker.client.client_list()}
        with pytest.raises(redis.AuthenticationError):
            redis.Redis.from_url(url).ping()
    finally:
        away.stop()
