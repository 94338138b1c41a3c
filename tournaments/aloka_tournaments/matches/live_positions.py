"""The game that a match or a run is playing. It lives in the cache, and may be missing."""

import logging
from uuid import UUID

from django.core.cache import caches

from aloka_tournaments.orders.observer import LiveGame

logger = logging.getLogger(__name__)

_KEEP_SECONDS = 120


def publish(job_id: int | UUID, game: LiveGame) -> bool:
    try:
        caches["shared"].set(_key(job_id), game, _KEEP_SECONDS)
    except Exception as error:  # No game should stop because nobody can watch it.
        logger.info("Cannot publish a live game", extra={"error": str(error)})
        return False
    return True


def live_game(job_id: int | UUID) -> LiveGame | None:
    try:
        game: LiveGame | None = caches["shared"].get(_key(job_id))
    except Exception as error:
        logger.info("Cannot read a live game", extra={"error": str(error)})
        return None
    return game


def _key(job_id: int | UUID) -> str:
    return f"live:{job_id}"
