from importlib import import_module

from django.apps import AppConfig


class AlokaConfig(AppConfig):
    """The project as an application, for its templates and static files."""

    name = "aloka"

    def ready(self) -> None:
        # Not in `aloka/__init__.py`, which commands import on machines that run no site.
        import_module("aloka.celery")
