"""A server's address that cannot work is refused at once, in a sentence."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from aloka.common_settings import broker
from aloka.settings import backends

DATABASE = "postgres://aloka:hush@127.0.0.1:1/site"
REDIS = "redis://:hush@127.0.0.1:1/0"
REDISS = "rediss://:hush@127.0.0.1:1/0"


@pytest.fixture
def read_settings(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(broker.__file__) | runpy.run_path(backends.__file__)

    return read


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DATABASE_URL", f"{DATABASE}?pool=true", "PgBouncer"),
        ("DATABASE_URL", f"{DATABASE}?pgbouncer=true", "pgbouncer"),
        ("DATABASE_URL", f"{DATABASE}?ssl_mode=require", "ssl_mode"),
        ("DATABASE_URL", f"{DATABASE}?connect_timeout=soon", "connect_timeout"),
        ("DATABASE_URL", f"{DATABASE}?isolation_level=high", "isolation_level"),
        ("DATABASE_URL", "postgres://aloka:hush@127.0.0.1:1/", "name"),
        ("DATABASE_URL", f"{DATABASE}{'e' * 64}", "name"),
        ("REDIS_URL", f"{REDIS}?pool=true", "pool"),
        ("REDIS_URL", f"{REDIS}?socket_timeout=soon", "socket_timeout"),
        ("REDIS_URL", f"{REDIS}?ssl_cert_reqs=required", "rediss://"),
        ("REDIS_URL", f"{REDISS}?ssl_cert_reqs=perhaps", "perhaps"),
        ("REDIS_URL", f"{REDISS}?ssl_ca_certs=/absent.pem", "/absent.pem"),
        ("REDIS_URL", f"{REDISS}?ssl_ca_certs={__file__}", "PEM"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:1/aloka", "number"),
        ("REDIS_URL", "redis://:hush/hush@127.0.0.1:1/0", "%2F"),
        ("ALOKA_S3_ENDPOINT", "127.0.0.1:1", "https://"),
        ("ALOKA_S3_ENDPOINT", "http://my_store:1", "https://"),
    ],
)
def test_the_sentence_names_the_cause_and_no_password(read_settings, name, value, cause):
    with pytest.raises(ImproperlyConfigured) as refusal:
        read_settings(ALOKA_S3_BUCKET="site", **{name: value})
    sentence = str(refusal.value)
    assert name in sentence and cause in sentence and "hush" not in sentence


def test_the_options_of_postgresql_and_of_django_are_passed_on(read_settings):
    query = "sslmode=verify-full&connect_timeout=9&assume_role=owner&isolation_level=2&pool=0"
    options = read_settings(DATABASE_URL=f"{DATABASE}?{query}")["DATABASES"]["default"]["OPTIONS"]
    wanted = {"sslmode": "verify-full", "connect_timeout": 9, "assume_role": "owner"}
    assert options.items() >= wanted.items()
