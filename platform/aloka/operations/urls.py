from django.urls import path

from aloka.operations import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
]
