from django.urls import path

from aloka.operations import health, metrics, status

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("metrics", metrics.metrics, name="metrics"),
    path("status/", status.status, name="status"),
    path("status/retry/", status.retry, name="status-retry"),
]
