"""What a repository's routes and rows are like when nothing has disturbed it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from drills.faults.site import Site, Submitted

# What differs between two repositories of the same content.
_INCIDENTAL = {"id", "scan", "url", "repository_id"}


@dataclass(frozen=True)
class Answers:
    report: bytes
    summary: Any
    points: list[Any]
    rows: Counter[str]


def routes_of(scan: Submitted) -> dict[str, str]:
    repository = f"/api/v1/repositories/{scan.repository_id}"
    report = f"/api/v1/scans/{scan.scan_id}/report"
    return {"report": report, "summary": f"{repository}/summary", "history": f"{repository}/history"}


def answers_of(site: Site, scan: Submitted) -> Answers:
    report, summary, history = (site.http.get(route).raise_for_status() for route in routes_of(scan).values())
    points = points_in(history.json(), scan)
    return Answers(report.content, essence(summary.json()), points, site.records.row_counts(scan.repository_id))


def points_in(history: Any, scan: Submitted) -> list[Any]:
    """An upload's date is that of its submission. A new head has no subject until the history has read it."""
    dropped = {"subject", "date"} if scan.is_upload else {"subject"}
    return [{key: value for key, value in essence(point).items() if key not in dropped} for point in history["points"]]


def essence(answer: Any) -> Any:
    return {key: value for key, value in answer.items() if key not in _INCIDENTAL}
