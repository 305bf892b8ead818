"""A generated installation for the length of a drill, on SQLite or on a PostgreSQL of its own."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from dashboard.cli.django_setup import set_up_django
from tests.support.environment import clean_environment, product_variables
from tests.support.services import require, running_postgres

Settings = dict[str, str]
_ROOT = Path(__file__).resolve().parents[1]


@contextmanager
def generated(fraction: float, postgres: bool, keep: Path | None = None) -> Iterator[Settings]:
    """Yields its environment variables. `keep` holds a copy for the next run, which the drill leaves untouched."""
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="testcensus-drill-")), "data")
        url = stack.enter_context(running_postgres()) if postgres else ""
        settings = {"TESTCENSUS_DATA_DIR": str(data), "DATABASE_URL": url}
        kept = keep and keep / f"{'postgresql' if postgres else 'sqlite'}-{fraction:g}"
        if kept and kept.exists():
            _restore(kept, data, url)
            _run(settings, "manage.py", "migrate", "--verbosity", "0")
        else:
            _run(settings, "-m", "drills.company", "--fraction", str(fraction))
            if kept:
                _save(kept, data, url)
        if postgres:
            # As autovacuum leaves it, so that it does not start in the middle of the drill.
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")
        yield settings


def enter(settings: Settings) -> None:
    """Sets up this process's Django on that installation, and on nothing of the developer's."""
    for name in product_variables():
        del os.environ[name]
    os.environ.update(settings)
    set_up_django()


def _run(settings: Settings, *arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, cwd=_ROOT, env=clean_environment(**settings))


def _save(kept: Path, data: Path, url: str) -> None:
    partial = kept.with_name(f"{kept.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    shutil.copytree(data, partial / "data")
    if url:
        _postgres_tool("pg_dump", url, "--format=custom", "--compress=1", f"--file={partial / 'dump'}")
    partial.rename(kept)


def _restore(kept: Path, data: Path, url: str) -> None:
    shutil.copytree(kept / "data", data)
    if url:
        _postgres_tool("pg_restore", url, "--jobs=2", str(kept / "dump"))


def _postgres_tool(name: str, url: str, *arguments: str) -> None:
    subprocess.run([Path(require("postgresql")).resolve().with_name(name), f"--dbname={url}", *arguments], check=True)
