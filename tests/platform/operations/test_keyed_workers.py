"""A real keyed worker beside a real site, with PostgreSQL and Redis."""

import signal
from pathlib import Path

import psutil
import pytest

from benchmarks import failures
from benchmarks.failure_audit import audit
from benchmarks.failure_site import KeyedSite, family, signal_all
from tests.support.bots import python_bot
from tests.support.servers import wait_for
from tests.support.visits import submit, visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path, postgres, redis_server, sandbox):
    settings = {"ALOKA_MAX_LOG_KB": "1"}
    with KeyedSite(tmp_path, postgres, redis_server, workers=0, **settings) as site:
        yield site


def test_a_keyed_worker_does_a_sites_work_through_a_restart_until_it_is_revoked(site):
    worker = site.start_worker(0)
    talker = python_bot(game="print('x' * 5000, file=sys.stderr, flush=True)")
    site.enrol(habits=[0.5])
    site.entrants.append(site.upload("Talker", "bot.py", talker)["id"])
    assert site.upload("Broken", "bot.py", "print(")["status"] == "failed"
    event = site.start_tournament(site.entrants, games_per_match=10)

    with failures.caught_playing(site) as (_, claim):
        parts = family(psutil.Process(site.server.pid), psutil.Process(site.scheduler.pid))
        signal_all(parts, signal.SIGKILL)
    failures.wait_for_end(parts)
    assert failures.is_held(site, claim)
    site.start_web_and_scheduler()
    site.finished(event)

    # Its ratings are the scheduler's work, and the slice that the restart met was not lost.
    assert not any(audit(site).values()), audit(site)
    assert site.rows("SELECT message FROM tournaments_fault") == []
    assert site.count("tournaments_game WHERE worker_key_id IS NOT NULL") == 30
    assert 2000 < site.rows("SELECT max(length(errors)) FROM tournaments_gamelog")[0][0] < 2200

    submit(visitor(), f"{site.url}/play/", ruleset="awale", opponent="casual", seat="N")
    wait_for(lambda: site.count("tournaments_humangame WHERE moves::text != '[]'"), "a reply")
    kept = {path.name for path in Path(site.folder, "machine-0").iterdir()}
    assert kept == {"builds", "sources", "reported"}

    site.run("worker-key", "machine-0", "--revoke")
    assert worker.wait(60) == 1
    assert "The key machine-0 has been revoked." in site.output

    def refusal(**changes):
        done = site.run("worker", check=False, **site.settings_of_worker(1) | changes)
        assert done.returncode == 1
        return done.stderr

    assert "does not know this ALOKA_WORKER_KEY" in refusal(ALOKA_WORKER_KEY="aloka_worker_x")
    other_database = site.environment["REDIS_URL"].rpartition("/")[0] + "/255"
    assert "REDIS_URL must end with" in refusal(REDIS_URL=other_database)
    assert "ALOKA_URL is not set" in refusal(ALOKA_URL="")
