"""The secret key, the site's address, and what browsers are told to forbid."""

from ipaddress import IPv6Address
from urllib.parse import urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from aloka.common_settings import environment
from aloka.settings.data_folder import stored_secret_key

_DEFAULT_PORTS = {"http": 80, "https": 443}

SECRET_KEY = environment.text("ALOKA_SECRET_KEY") or stored_secret_key()
DEBUG = environment.switch("ALOKA_DEBUG", default=False)


def _as_browsers_send_it(typed: str) -> str:
    """The host in lower-case ASCII, an IPv6 address in its short form, and no default port."""
    try:
        address = urlsplit(typed)
        host, port = address.hostname, address.port
        if address.scheme not in _DEFAULT_PORTS or not host or address.path:
            raise ValueError(typed)
        if ":" in host:
            host = f"[{IPv6Address(host)}]"
        elif not host.isascii():
            host = idna.encode(host, uts46=True).decode()
    except ValueError:
        raise ImproperlyConfigured(
            f"ALOKA_URL must look like https://arena.example.org, with no path, not {typed!r}."
        ) from None
    is_default = port in (None, _DEFAULT_PORTS[address.scheme])
    return f"{address.scheme}://{host}" + ("" if is_default else f":{port}")


_typed = environment.text("ALOKA_URL").rstrip("/")
ALOKA_URL = _typed and _as_browsers_send_it(_typed)
_address = urlsplit(ALOKA_URL)
_host, _ = split_domain_port(_address.netloc)

# Without an address the site answers to any, as it must on a classroom's network.
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if ALOKA_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [ALOKA_URL] if ALOKA_URL else []

# It lets browsers build the name into their own lists, which takes months to undo.
SECURE_HSTS_PRELOAD = environment.switch("ALOKA_HSTS_PRELOAD", default=False)
SILENCED_SYSTEM_CHECKS = ["security.W021"]  # It asks every site to preload.

if _address.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
else:
    # Browsers ignore this header over plain HTTP, and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# `api/other_origins.py` narrows this to requests with no credentials, on a public site.
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD", "OPTIONS"]
CORS_ALLOW_HEADERS = ["accept", "accept-language", "content-type"]
