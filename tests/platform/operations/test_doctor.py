"""`aloka doctor`, on machines and sites that are really broken."""

import os

import pytest

from aloka.operations.diagnosis import machine
from aloka.operations.diagnosis.findings import Verdict
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.language import Language
from tests.support.backups import query
from tests.support.doctor import doctor
from tests.support.releases import releases
from tests.support.servers import free_port, wait_for
from tests.support.site import Site

# A sandbox that is named and absent ends the machine's checks at once.
NO_SANDBOX = {"ALOKA_SANDBOX": "docker"}


@pytest.fixture(autouse=True)
def _no_docker(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent.sock")


def failures(findings):
    failed = {subject: text for subject, (verdict, text) in findings.items() if verdict == "FAILED"}
    return {subject: text for subject, text in failed.items() if subject != "docker"}


def files_of(site):
    return {path: path.is_file() and path.read_bytes() for path in site.data.rglob("*")}


@pytest.mark.slow
def test_a_new_machine_passes_with_a_note_and_is_left_untouched(tmp_path, sandbox):
    site = Site(tmp_path)
    code, findings = doctor(site, PATH=os.defpath)  # Go's first build would take long.
    assert code == 0 and findings["docker"][0] == "note"
    assert findings["bubblewrap"][0] == findings["python"][0] == "ok"
    assert findings.keys() >= {*LANGUAGES, "database", "broker", "cache", "storage"}
    assert not site.data.exists()


@pytest.mark.parametrize(
    ("name", "verdict"), [("rust", Verdict.NOTE), ("c", Verdict.NOTE), ("python", Verdict.FAILED)]
)
def test_only_the_language_of_the_house_bots_is_needed(name, verdict, sandbox, monkeypatch):
    absent = Language(**vars(LANGUAGES[name]) | {"locate": list})
    monkeypatch.setitem(LANGUAGES, name, absent)
    monkeypatch.setattr(machine, "LANGUAGES", [name])
    found = {finding.subject: finding for finding in machine.check_machine()}
    assert found[name].verdict == verdict and absent.install_hint in found[name].text
    assert ("no levels, no champion" in found[name].text) == (name == "c")


def test_a_machine_with_no_sandbox_that_works_fails(monkeypatch):
    monkeypatch.setattr(machine, "SANDBOXES", {"docker": machine.SANDBOXES["docker"]})
    docker, _cores = machine.check_machine()
    assert docker.verdict == Verdict.FAILED and "Install it" in docker.text


def test_a_bad_setting_is_named_and_the_machine_is_still_checked(tmp_path):
    code, findings = doctor(Site(tmp_path), ALOKA_LADDER="perhaps", **NO_SANDBOX)
    assert code == 1 and findings["docker"][0] == "FAILED"
    assert "ALOKA_LADDER must be on or off" in failures(findings)["settings"]


@pytest.mark.slow
def test_a_stopped_site_is_left_as_it_was_and_a_lost_storage_is_found(tmp_path):
    site = Site(tmp_path, **NO_SANDBOX)
    releases()[0].unpack_data(site.data)
    site.run("user", "ama")  # Brings its tables up to date.
    (site.data / "files").rename(site.data / "moved")
    (site.data / "queue").write_text("A file in the way.")
    before = files_of(site)
    _, findings = doctor(site)
    assert failures(findings).keys() == {"broker", "uploads"}
    assert findings["workers"][0] == findings["scheduler"][0] == "note"
    assert files_of(site) == before


@pytest.mark.slow
def test_a_database_that_is_newer_or_damaged_fails(tmp_path):
    site = Site(tmp_path, **NO_SANDBOX)
    releases()[0].unpack_data(site.data)
    query(site, "INSERT INTO django_migrations VALUES (999, 'tournaments', '9999', '2999-01-01')")
    assert "newer release" in failures(doctor(site)[1])["database"]
    (site.data / "aloka.sqlite3").write_text("Not a database. " * 100)
    assert "restore a backup" in failures(doctor(site)[1])["database"]


def test_servers_that_are_down_are_named_without_their_passwords(tmp_path):
    _, findings = doctor(
        Site(tmp_path, **NO_SANDBOX),
        DATABASE_URL=f"postgres://aloka:hush@127.0.0.1:{free_port()}/site",
        REDIS_URL=f"redis://:hush@127.0.0.1:{free_port()}/0",
    )
    assert "DATABASE_URL" in failures(findings)["database"]
    assert "REDIS_URL" in failures(findings)["broker"]
    assert "hush" not in str(findings)


@pytest.mark.slow
def test_a_running_site_on_servers_passes(tmp_path, server_stack, object_store, sandbox):
    bucket = object_store.new_bucket()
    with Site(tmp_path, **server_stack, **bucket) as site:
        running = "Everything is running"
        wait_for(lambda: running in site.http.get(f"{site.url}/status/").text, "every part")
        before = object_store.names(bucket)
        _, findings = doctor(site, **NO_SANDBOX)
        for subject in ("database", "broker", "cache", "storage", "workers", "scheduler"):
            assert findings[subject][0] == "ok"
        assert object_store.names(bucket) == before
        _, findings = doctor(site, ALOKA_S3_SECRET_KEY="wrong", **NO_SANDBOX)
        assert "ALOKA_S3_SECRET_KEY" in failures(findings)["storage"]
