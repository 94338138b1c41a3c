"""Lets scripts on other sites read what a visitor may read from the API."""

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.http import HttpRequest


class PublicReadsMiddleware(CorsMiddleware):
    def is_enabled(self, request: HttpRequest) -> bool:
        """Never for an answer that is somebody's own, whatever the browser would do with it."""
        has_credentials = (
            "Authorization" in request.headers or settings.SESSION_COOKIE_NAME in request.COOKIES
        )
        return (
            super().is_enabled(request)
            and request.method in settings.CORS_ALLOW_METHODS
            and not (has_credentials or settings.ALOKA_PRIVATE)
        )
