"""All the settings of a keyed worker. It has no database, and the site sends it its limits."""

from aloka.common_settings import environment
from aloka.common_settings.broker import *  # noqa: F403
from aloka.common_settings.logs import *  # noqa: F403
from aloka.common_settings.machine import *  # noqa: F403

ALOKA_WORKER_KEY = environment.text("ALOKA_WORKER_KEY")
ALOKA_URL = environment.text("ALOKA_URL")

TIME_ZONE = "UTC"  # For the log, which is read beside the site's.
