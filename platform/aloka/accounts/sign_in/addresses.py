"""A provider's addresses. The settings import this, so it needs no Django."""

from urllib.parse import urlsplit

DISCOVERY_PATH = "/.well-known/openid-configuration"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def is_protected(url: object) -> bool:
    """Whether nobody on the way can read or change what is sent there."""
    if not isinstance(url, str) or not url.isprintable() or " " in url:
        return False
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0:
            return False
    except ValueError:
        return False
    return parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _THIS_MACHINE)
