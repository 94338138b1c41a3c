"""Celery's broker: Redis, or a folder in the data folder."""

from typing import Any

from aloka.common_settings import environment
from aloka.common_settings.redis_url import clean_redis_url, tls_options
from aloka_tournaments.folders import data_folder

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]

REDIS_TIMEOUTS = {"socket_connect_timeout": 2, "socket_timeout": 5}
REDIS_URL = environment.text("REDIS_URL")
if REDIS_URL:
    REDIS_URL = clean_redis_url(REDIS_URL)
    # Celery would take the address's options in place of these, and not beside them.
    CELERY_BROKER_URL = REDIS_URL.partition("?")[0]
    CELERY_BROKER_TRANSPORT = "aloka.backends.redis_broker:Transport"
    CELERY_BROKER_USE_SSL = tls_options(REDIS_URL)
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": "aloka:",
        "max_retries": 0,
        # A worker that cannot acknowledge a message, as Redis restarts, would never take another.
        "ack_emulation": False,
        **REDIS_TIMEOUTS,
    }
else:
    CELERY_BROKER_URL = "folder://localhost"
    CELERY_BROKER_TRANSPORT = "aloka.backends.folder_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(data_folder() / "queue")}

# The database holds the truth and the sweep sends lost work again, so Celery may forget freely.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_ACCEPT_CONTENT = ["json"]
# This touches no task of ours, but Celery warns at each lost connection unless it is on.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_DB_REUSE_MAX = 10_000
