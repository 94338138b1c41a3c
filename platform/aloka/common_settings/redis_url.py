"""Reads `REDIS_URL`, so that the broker and the cache understand the same thing by it."""

import re
import ssl
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def clean_redis_url(url: str) -> str:
    import redis  # A site without Redis should not pay for it.

    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError as error:
        # The error may quote a part of the password.
        raise ImproperlyConfigured(
            "REDIS_URL is malformed: check its host and port. In a password, write / as %2F, "
            "? as %3F and # as %23."
        ) from error
    if parts.scheme not in ("redis", "rediss") or not re.fullmatch(r"/?[0-9]*", parts.path):
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://HOST:6379/0, with a database's number at the end."
        )
    if parts.scheme == "redis" and re.search(r"\bssl_", parts.query):
        raise ImproperlyConfigured("REDIS_URL has ssl_ options, so it must start with rediss://.")
    # Celery's manual spells the values in a way that the cache's library does not know.
    url = re.sub(r"(?<=[?&]ssl_cert_reqs=)CERT_(\w+)", lambda found: found[1].lower(), url)
    try:
        redis.ConnectionPool.from_url(url).make_connection()  # It does not connect yet.
    except (TypeError, ValueError, redis.RedisError) as error:
        cause = str(error).rpartition("__init__() got ")[2].rstrip(".")
        raise ImproperlyConfigured(f"REDIS_URL has a wrong option: {cause}.") from error
    return url


def tls_options(url: str) -> dict[str, Any] | None:
    """For Celery, which checks no certificate unless it is told to. The cache does by default."""
    from redis import ConnectionPool

    if urlsplit(url).scheme != "rediss":
        return None
    given = ConnectionPool.from_url(url).connection_kwargs
    if authority := given.get("ssl_ca_certs"):
        try:
            ssl.create_default_context(cafile=authority)
        except OSError as error:
            raise ImproperlyConfigured(
                f"ssl_ca_certs in REDIS_URL must name a PEM file of certificates. Cannot use "
                f"{authority}: {error.strerror}."
            ) from error
    chosen = {name: value for name, value in given.items() if name.startswith("ssl_")}
    return {"ssl_cert_reqs": "required", "ssl_check_hostname": True, **chosen}
