"""The broker and the cache trust the same servers, which are those that prove their name."""

import pytest

from tests.support.doctor import diagnosis
from tests.support.servers import TlsRedis
from tests.support.site import Site

pytestmark = pytest.mark.slow

USE_BOTH = """
from django.core.cache import caches
from kombu.exceptions import OperationalError
from aloka.celery import app

caches["shared"].set("seen", 1)
try:
    app.send_task("any", queue="seen")
except OperationalError:
    pass
"""


@pytest.fixture(scope="module")
def server():
    with TlsRedis() as started:
        yield started


def address(server, host, query=""):
    return f"rediss://{host}:{server.tls_port}/0?{query.format(server.certificate)}".rstrip("?")


@pytest.mark.parametrize(
    ("host", "query", "is_trusted"),
    [
        ("localhost", "", False),
        ("127.0.0.1", "ssl_ca_certs={}", False),
        ("localhost", "ssl_ca_certs={}", True),
        ("localhost", "ssl_ca_certs={}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("127.0.0.1", "ssl_ca_certs={}&ssl_check_hostname=no", True),
        ("127.0.0.1", "ssl_cert_reqs=none", True),
    ],
)
def test_only_a_trusted_server_is_told_anything(server, tmp_path, host, query, is_trusted):
    server.client.flushall()
    with Site(tmp_path).python(USE_BOTH, REDIS_URL=address(server, host, query)) as process:
        assert process.wait() == 0
    stored = [len(server.client.keys(key)) for key in ("aloka:seen", "aloka:sealed:*")]
    assert stored == [is_trusted, is_trusted], "the broker's queue, and the cache's value"


def test_a_site_builds_through_a_server_with_a_private_authority(server, tmp_path, sandbox):
    with Site(tmp_path, REDIS_URL=address(server, "localhost", "ssl_ca_certs={}")) as site:
        assert site.upload("mute", "bot.py", b"pass")["status"] == "failed"
        assert diagnosis(site, "broker")[0] == "ok"


def test_the_doctor_says_how_to_name_an_authority(server, tmp_path):
    verdict, text = diagnosis(Site(tmp_path), "broker", REDIS_URL=address(server, "localhost"))
    assert verdict == "FAILED" and "?ssl_ca_certs=" in text
