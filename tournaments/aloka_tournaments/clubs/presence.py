"""Whether the site has clubs at all. Every page asks, so the answer is cached."""

from django.core.cache import cache

from aloka_tournaments.models import Club

_KEY = "kinds-of-club"
_SECONDS = 60


def kinds_of_club() -> list[str]:
    """Those of `private` and `public` that exist."""
    kinds: list[str] | None = cache.get(_KEY)
    if kinds is None:
        found = Club.objects.values_list("is_private", flat=True).distinct()
        kinds = ["private" if is_private else "public" for is_private in found]
        cache.set(_KEY, kinds, _SECONDS)
    return kinds


def forget() -> None:
    cache.delete(_KEY)
