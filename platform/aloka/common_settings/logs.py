"""Logs, as text for a person or as JSON lines for a collector, and who may read the metrics."""

from aloka.common_settings import environment

_level = environment.choice("ALOKA_LOG_LEVEL", "warning", "info", "debug", "error").upper()

ALOKA_METRICS_TOKEN = environment.text("ALOKA_METRICS_TOKEN")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "aloka.backends.log_formats.TextFormatter"},
        "json": {"()": "aloka.backends.log_formats.JsonFormatter"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": environment.choice("ALOKA_LOG_FORMAT", "text", "json"),
        },
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "aloka": {"level": _level},
        "aloka_tournaments": {"level": _level},
        "django": {"handlers": [], "level": "WARNING"},
        # A page that is not found is the visitor's business.
        "django.request": {"level": "ERROR"},
        # It warns whenever a request waits for a thread.
        "waitress.queue": {"level": "ERROR"},
    },
}
