"""What `testcensus serve` does, in order."""

import fcntl
import os
import socket
from collections.abc import Collection
from pathlib import Path

import click
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError
from sqlalchemy.exc import SQLAlchemyError

from dashboard.accounts.first_admin import setup_path
from dashboard.celery import app
from dashboard.server import broker, housekeeping, listener, parts
from dashboard.server.environment import bracketed
from dashboard.server.supervisor import Supervisor
from dashboard.storage import agreement, moving, probe
from detector.errors import InputError

BACKGROUND_PARTS = {"worker": parts.worker, "scheduler": parts.scheduler}
PATH_VARIABLES = (
    *("TESTCENSUS_SECRET_KEY_FILE", "DATABASE_URL_FILE", "REDIS_URL_FILE"),
    *("GIT_SSL_CAINFO", "GIT_SSL_CAPATH", "GIT_PROXY_SSL_CAINFO"),
    *("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "AWS_CA_BUNDLE"),
)


def serve(host: str, port: int, wanted: Collection[str]) -> None:
    bound = listener.bind(host, port) if "web" in wanted else None
    with (settings.DATA_DIR / "start.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Servers that share the folder prepare it one after the other.
        _prepare_database(migrate=bound is not None)
        _prepare_broker()
        _prepare_storage(is_web=bound is not None)
    with Supervisor(settings.DATA_DIR, _environment(listener.host_names(host, bound) if bound else [])) as supervisor:
        supervisor.start([part for name, make in BACKGROUND_PARTS.items() if name in wanted for part in make()])
        if bound:
            supervisor.start([parts.web(bound)])  # Last, so that an answer from /healthz means that all is up.
        if supervisor.stopping:
            return
        click.echo(_welcome(bound) if bound else f"TestCensus is running: {', '.join(wanted)}.")
        connection.close()
        housekeeping.start()
        supervisor.watch()


def _prepare_database(*, migrate: bool) -> None:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        reason = str(error).strip().splitlines()[0]
        raise InputError(
            "database-unavailable",
            f"The database {connection.settings_dict['NAME']} cannot be opened ({reason}).",
            "Check DATABASE_URL, and that the database exists and runs.",
        ) from None
    if migrate and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        click.echo("Bringing the database up to date ...")
        call_command("migrate", interactive=False, verbosity=0)


def _prepare_broker() -> None:
    try:
        broker.declare_queues(app)
    except (BrokerError, RedisError, SQLAlchemyError) as error:
        reason = str(error).splitlines()[0].rstrip(".")
        next_step = (
            "Check REDIS_URL, and that Redis runs."
            if settings.REDIS_URL
            else f"Delete {broker.embedded_file()}; waiting scans are queued again."
        )
        raise InputError("broker-unavailable", f"The queue cannot be opened ({reason}).", next_step) from None


def _prepare_storage(*, is_web: bool) -> None:
    if settings.BUCKET:
        probe.require_private_bucket()
        if any(moving.left_on_disk()):
            click.echo("The data folder still has uploads. `testcensus manage move_uploads` moves them to the bucket.")
    if is_web:
        agreement.record()
    else:
        agreement.require()


def _environment(host_names: list[str]) -> dict[str, str]:
    # The parts run in another folder, where a relative path would mean something else.
    secret_files = [name for name in os.environ if name.startswith("TESTCENSUS_") and name.endswith("_FILE")]
    names = [*PATH_VARIABLES, *secret_files]
    paths = {name: str(Path(os.environ[name]).absolute()) for name in names if os.environ.get(name)}
    return {
        **os.environ,
        **paths,
        "CELERY_SKIP_CHECKS": "1",  # Django's checks would load every page into a worker that serves none.
        "TESTCENSUS_DATA_DIR": str(settings.DATA_DIR),
        "TESTCENSUS_ALLOWED_HOSTS": ",".join([*settings.ALLOWED_HOSTS, *host_names]),
    }


def _welcome(bound: socket.socket) -> str:
    address, port = listener.local_address(bound)
    url = settings.PUBLIC_URL or f"http://{bracketed(address)}:{port}"
    lines = [f"TestCensus is ready at {url}", f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it."]
    if not settings.PUBLIC_URL and not listener.is_loopback(bound):
        lines.append("It is open to the network over plain HTTP. For HTTPS, see TESTCENSUS_PUBLIC_URL in the docs.")
    if path := setup_path():
        lines += ["", "Open this link to create the first admin. It works once.", f"  {url}{path}", ""]
    return "\n".join(lines)
