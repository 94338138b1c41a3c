"""The Celery application. Its tasks are in `aloka_tournaments.tasks`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aloka.settings")

app = Celery("aloka", include=["aloka_tournaments.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
