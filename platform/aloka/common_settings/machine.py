"""What each machine decides for itself."""

from aloka.common_settings import environment

ALOKA_KEEP_BUILDS_DAYS = environment.number("ALOKA_KEEP_BUILDS_DAYS", 14)
ALOKA_STOP_SECONDS = environment.number("ALOKA_STOP_SECONDS", 3, least=0)
