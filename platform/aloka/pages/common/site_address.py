from django.conf import settings
from django.http import HttpRequest


def site_address(request: HttpRequest) -> str:
    """Such as `https://arena.example.org`. It may come from the request, so do not cache it."""
    return settings.ALOKA_URL or request.build_absolute_uri("/").rstrip("/")
