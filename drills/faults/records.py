"""Opens an installation's database directly: fast enough to catch a stage, and it shows what no page does."""

import sqlite3
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import psycopg

UNFINISHED = ("queued", "running")
# The tables of results. Others, such as a schedule's, get their rows in their own time.
_RESULTS = ("scans_", "history_")
_OWNED_BY = {
    "repository_id": "repository_id = {0}",
    "scan_id": "scan_id IN (SELECT id FROM scans_scan WHERE repository_id = {0})",
    "info_id": "info_id IN (SELECT id FROM scans_testinfo WHERE repository_id = {0})",
}


class State(NamedTuple):
    """Of a scan, or of a repository's history. With no row, the status is empty."""

    status: str = ""
    stage: str = ""
    attempt: int = 0
    error_code: str = ""


class Records:
    def __init__(self, database: str | Path) -> None:
        """A PostgreSQL URL, or a SQLite file."""
        self._database = database
        self._connection: Any = None

    def scan(self, scan_id: int) -> State:
        rows = self.ask(f"SELECT status, stage, attempt, error_code FROM scans_scan WHERE id = {scan_id}")
        return State(*rows[0]) if rows else State()

    def history(self, repository_id: int) -> State:
        """Its stage is `reading` until it has saved a point, and then `saving`."""
        mine = f"WHERE repository_id = {repository_id}"
        points = f"SELECT COUNT(*) FROM history_point {mine} AND scan_id IS NULL"
        for status, saved, *rest in self.ask(f"SELECT status, ({points}), attempt, error_code FROM history_job {mine}"):
            return State(status, "saving" if saved else "reading", *rest)
        return State()

    def repository_of(self, scan_id: int) -> int:
        return int(self.ask(f"SELECT repository_id FROM scans_scan WHERE id = {scan_id}")[0][0])

    def repository_ids(self) -> set[int]:
        return {key for (key,) in self.ask("SELECT id FROM repositories_repository")}

    def unfinished(self) -> list[str]:
        scans = self.ask(f"SELECT 'scan', id, status FROM scans_scan WHERE status IN {UNFINISHED}")
        jobs = self.ask(f"SELECT 'history', repository_id, status FROM history_job WHERE status IN {UNFINISHED}")
        return [f"{kind} {key} is {status}" for kind, key, status in scans + jobs]

    def archives(self) -> set[str]:
        return {name for (name,) in self.ask("SELECT archive FROM scans_scan UNION SELECT base FROM retention_delta")}

    def row_counts(self, repository_id: int) -> Counter[str]:
        """By table."""
        counts: Counter[str] = Counter()
        for table, columns in self._columns().items():
            if table.startswith(_RESULTS) and (key := next(filter(columns.__contains__, _OWNED_BY), None)):
                owned = _OWNED_BY[key].format(repository_id)
                [(counts[table],)] = self.ask(f"SELECT COUNT(*) FROM {table} WHERE {owned}")
        return +counts

    def ask(self, query: str) -> list[Any]:
        """Once more on a new connection, if a restart has ended the last one."""
        try:
            return list(self._connected().execute(query).fetchall())
        except psycopg.OperationalError:
            self.close()
            return list(self._connected().execute(query).fetchall())

    def change(self, statement: str) -> None:
        self._connected().execute(statement)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _columns(self) -> dict[str, set[str]]:
        query = (
            "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"
            if isinstance(self._database, Path)
            else "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
        )
        columns: dict[str, set[str]] = {}
        for table, column in self.ask(query):
            columns.setdefault(table, set()).add(column)
        return columns

    def _connected(self) -> Any:
        if self._connection is None:
            self._connection = (
                sqlite3.connect(self._database, timeout=20, isolation_level=None)
                if isinstance(self._database, Path)
                else psycopg.connect(self._database, autocommit=True)
            )
        return self._connection
