"""The message broker: Redis, or else kombu's SQLAlchemy transport on a SQLite file of its own."""

import sqlite3
import ssl
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

from celery import Celery
from django.conf import settings

SQLITE_TIMEOUT_SECONDS = 20


def celery_options() -> dict[str, Any]:
    return _redis_options(settings.REDIS_URL) if settings.REDIS_URL else _embedded_options()


def declare_queues(app: Celery) -> None:
    """Processes that meet an empty embedded broker together race to create its tables and queues."""
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        for queue in app.amqp.queues.values():
            queue.bind(connection.default_channel).declare()


def prune_consumed() -> None:
    """The embedded transport only hides a message that it has delivered."""
    with closing(sqlite3.connect(embedded_file(), timeout=SQLITE_TIMEOUT_SECONDS)) as database, database:
        database.execute("DELETE FROM kombu_message WHERE NOT visible")


def _redis_options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = {
        "broker_url": url,
        # A request must not wait for a Redis that is down: its scan is stored, and the sweep sends it later.
        "broker_transport_options": {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5},
        # A busy worker would else keep a message to itself while another worker is idle.
        "worker_disable_prefetch": True,
    }
    if url.startswith("rediss:") and "ssl_" not in url:
        options["broker_use_ssl"] = {"ssl_cert_reqs": ssl.CERT_REQUIRED}  # kombu's default checks no certificate.
    return options


def _embedded_options() -> dict[str, Any]:
    from kombu.transport.virtual import base
    from sqlalchemy.pool import NullPool  # Slow to import, and of no use with Redis.

    # On a full disk kombu would leave a temporary file with the messages that it could not put back.
    vars(base)["emergency_dump_state"] = lambda *state, **options: None
    return {
        "broker_url": f"sqla+sqlite:///{quote(str(embedded_file()))}",
        # These go to SQLAlchemy's create_engine, which refuses kombu's own options such as `polling_interval`.
        # There is no pool because a SQLite connection must not cross a fork.
        "broker_transport_options": {"connect_args": {"timeout": SQLITE_TIMEOUT_SECONDS}, "poolclass": NullPool},
    }


def embedded_file() -> Path:
    return Path(settings.DATA_DIR, "broker.sqlite3")
