from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


def switch_off_jit(connection: Any, **kwargs: Any) -> None:
    """PostgreSQL compiles a query that it takes for a long one. For ours, that takes longer than the query."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")


class ServerConfig(AppConfig):
    name = "dashboard.server"

    def ready(self) -> None:
        # Binds every `shared_task` to our app. Not in dashboard/__init__.py, which `testcensus scan` imports too.
        import_module("dashboard.celery")
        connection_created.connect(switch_off_jit)
