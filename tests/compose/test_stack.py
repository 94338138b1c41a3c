"""The stack as `docker compose up` starts it."""

import json
import shutil
from pathlib import Path

import pytest

from aloka_engines.house import house_source
from aloka_engines.records import GameRecord
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.starters import starter_files
from tests.support.compose import ComposeSite, Project
from tests.support.confinement import PYTEST_ARGUMENTS, assert_all_passed, copy_suite
from tests.support.images import base_image, docker
from tests.support.parts import need_program
from tests.support.servers import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]

DOCKER_SOCKET = Path("/var/run/docker.sock")
PYTHON_BOT = ("main.py", house_source("random"))
C_BOT = ("main.c", starter_files("c")["main.c"])


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    base_image()
    group = DOCKER_SOCKET.stat().st_gid
    site = ComposeSite(tmp_path_factory.mktemp("stack"), ALOKA_DOCKER_GROUP=group)
    with site.project:
        site.project.up("--scale", "worker=2")
        yield site


def upload_bots(site, name, number):
    """One in Python and the rest in C. All answer at once."""
    versions = []
    for index, file in enumerate([PYTHON_BOT] + [C_BOT] * (number - 1)):
        version = site.upload(f"{name}-{index}", *file)
        assert version["status"] == "ready", version["log"]
        versions.append(version["id"])
    return versions


def play_tournament(site, versions, games_per_match):
    """The host names of the workers that played it."""
    started = site.start_tournament(versions, games_per_match=games_per_match, time_control="500ms")
    site.finished(started)
    games = site.get_all("games", tournament=started["id"])
    assert len(games) == games_per_match * len(versions) * (len(versions) - 1) // 2
    for game in games:
        assert game["reason"] == "rules", game["detail"]
        assert GameRecord.from_dict(game).states()[-1].result == game["result"]
    workers = site.ask_database(
        f"SELECT worker FROM tournaments_match WHERE tournament_id = {started['id']}"
    )
    return {name.partition(":")[0] for name in workers}


def describe(container):
    return json.loads(docker("inspect", container))[0]


OBJECT_STORE = """
services:
  store:
    image: ${ALOKA_BASE_IMAGE}
    command: [/weed, server, -s3, -dir=/tmp, -ip=store, -master.volumeSizeLimitMB=16,
              -master.telemetry=false]
    environment:
      AWS_ACCESS_KEY_ID: ${ALOKA_S3_ACCESS_KEY}
      AWS_SECRET_ACCESS_KEY: ${ALOKA_S3_SECRET_KEY}
    volumes: ["./weed:/weed:ro"]
"""
MAKE_BUCKET = """
import boto3, os
boto3.client("s3", "us-east-1", endpoint_url=os.environ["ALOKA_S3_ENDPOINT"],
    aws_access_key_id=os.environ["ALOKA_S3_ACCESS_KEY"],
    aws_secret_access_key=os.environ["ALOKA_S3_SECRET_KEY"]).create_bucket(Bucket="aloka")
"""
S3 = {
    "ALOKA_S3_BUCKET": "aloka",
    "ALOKA_S3_ENDPOINT": "http://store:8333",
    "ALOKA_S3_ACCESS_KEY": "test-key",
    "ALOKA_S3_SECRET_KEY": "test-secret",
}


# First, so that the shared stack does not run beside this one.
def test_workers_with_no_key_that_share_no_volume_with_the_site_finish_a_tournament(tmp_path):
    weed = need_program("weed")
    site = ComposeSite(tmp_path / "site", **S3)
    shutil.copy(weed, site.folder / "weed")
    site.project.add_file("store.yml", OBJECT_STORE)
    with site.project as home:
        home.compose("up", "--detach", "setup", "store")
        make_bucket = ("run", "--rm", "--no-deps", "scheduler", "python", "-c", MAKE_BUCKET)
        wait_for(lambda: home.compose(*make_bucket, check=False).returncode == 0, "the store")
        home.up("--no-build", "--scale", "worker=0")
        addresses = {
            name: home.inside("web", "cat", f"/secrets/{name.lower()}")
            for name in ("DATABASE_URL", "REDIS_URL")
        }
        with beside(home, tmp_path / "away", **S3, **addresses) as away:
            away.up("--scale", "worker=2")

            workers = away.containers("worker")
            assert len(workers) == 2
            assert not volumes_of(workers) & volumes_of(home.containers("web"))
            versions = upload_bots(site, "remote", 4)
            assert play_tournament(site, versions, 10) == {worker[:12] for worker in workers}


def test_two_workers_build_uploads_and_finish_a_tournament(stack):
    versions = upload_bots(stack, "shared", 4)
    workers = stack.project.containers("worker")
    assert len(workers) == 2
    assert play_tournament(stack, versions, 10) == {worker[:12] for worker in workers}


def test_a_worker_is_neither_privileged_nor_root_and_has_every_language(stack):
    worker = describe(stack.project.containers("worker")[0])
    assert not worker["HostConfig"]["Privileged"]
    status = stack.project.inside("worker", "cat", "/proc/self/status")
    assert "CapBnd:\t0000000000000000" in status
    assert "Uid:\t10001" in status
    query = "SELECT DISTINCT jsonb_object_keys(toolchains) FROM tournaments_worker"
    assert len(stack.ask_database(query)) == len(LANGUAGES)


def test_the_confinement_suite_passes_inside_a_worker(stack, tmp_path):
    copy_suite(tmp_path / "suite")
    worker = stack.project.containers("worker")[0]
    docker("cp", tmp_path / "suite", f"{worker}:/data/suite")
    place = ["--workdir", "/data/suite", "--env", "CI=1", worker]
    assert_all_passed(docker("exec", *place, "python", *PYTEST_ARGUMENTS, "--basetemp=/data/tmp"))


def test_passwords_are_generated_and_everything_survives_a_restart(stack):
    token = stack.token("keeper")
    version = stack.upload("kept", *C_BOT, token=token)
    password = stack.project.inside("web", "cat", "/secrets/database_password")
    assert len(password) == 48
    assert "NOAUTH" in stack.project.inside("redis", "redis-cli", "ping")

    stack.project.compose("down")
    stack.project.up("--no-build", "--scale", "worker=2")
    assert stack.project.inside("web", "cat", "/secrets/database_password") == password
    assert stack.get(f"versions/{version['id']}", token)["log"] == version["log"]


def test_a_keyed_worker_on_another_machine_plays_until_it_is_shut_out(stack, tmp_path):
    home = stack.project
    home.compose("stop", "worker")
    settings = {
        "ALOKA_WORKER_KEY": stack.run("worker-key", "lab-1").stdout.strip(),
        "ALOKA_URL": "http://web:8000",
        "REDIS_URL": home.inside("web", "cat", "/secrets/worker_redis_url"),
    }

    def ask_redis(*command):
        return home.inside("redis", "redis-cli", "-u", settings["REDIS_URL"], *command)

    with beside(home, tmp_path, **settings) as away:
        away.up()
        assert not volumes_of(away.containers("worker")) & volumes_of(home.containers("web"))
        (name,) = play_tournament(stack, upload_bots(stack, "keyed", 2), 4)
        assert name.startswith("lab-1/")
        assert "NOPERM" in ask_redis("flushall")

    home.compose("run", "--rm", "setup", "rm", "/secrets/worker_redis_password")
    home.compose("down")
    home.up("--no-build", "redis")
    assert "NOAUTH" in ask_redis("ping")


# Last, since it leaves the shared stack on the Docker sandbox.
def test_the_override_file_moves_the_workers_to_the_docker_sandbox(stack):
    project = stack.project
    project.files.append("docker-compose.docker-sandbox.yml")
    project.up("--scale", "worker=1")
    (worker,) = project.containers("worker")
    assert "unconfined" not in " ".join(describe(worker)["HostConfig"]["SecurityOpt"])
    check = "from aloka_sandbox.sandboxes import choose_sandbox as c; print(c().check())"
    verdict = project.inside("worker", "python", "-c", check)
    assert verdict.startswith("Docker")
    assert "Clock: processor time" in verdict
    play_tournament(stack, upload_bots(stack, "contained", 2), 2)


def beside(home, folder, **settings):
    """Another machine, on the network of the site."""
    away = Project(folder, "docker-compose.worker.yml", **settings)
    network = {"default": {"name": f"{home.name}_default", "external": True}}
    away.add_file("network.yml", json.dumps({"networks": network}))
    return away


def volumes_of(containers):
    return {mount["Source"] for one in containers for mount in describe(one)["Mounts"]}
