"""The addresses of the report pages."""

from functools import cached_property, lru_cache
from urllib.parse import urlencode

from django.urls import get_script_prefix, reverse

from dashboard.reports.source_parts import part_of_line
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from dashboard.sharing.source_links import SourceLinks, source_links

# A report's tabs in order: the name of its URL, with its namespace if it is another app's, and its label.
REPORT_TABS = {
    "overview": "Overview",
    "findings": "Findings",
    "migration:migration": "Migration",
    "history:history": "History",
    "tests": "Tests",
    "files": "Files",
}


@lru_cache(maxsize=10_000)
def _path_of(page: str, repository_id: int, script_prefix: str) -> str:
    """A page can have hundreds of links, and `reverse` is slow. It reads the prefix itself."""
    return reverse(page if ":" in page else f"reports:{page}", args=[repository_id])


class ReportLinks:
    """Links that stay within one scan. Those of the current scan name none, so a bookmark follows the repository."""

    def __init__(self, repository: Repository, scan: Scan | None) -> None:
        self._repository_id = repository.pk
        self.scope = {"scan": scan.pk} if scan and scan.pk != repository.current_scan_id else {}
        self._scan = scan

    @cached_property
    def source(self) -> SourceLinks | None:
        """The same scan on its code host."""
        return source_links(self._scan) if self._scan else None

    def to(self, page: str, /, **parameters: object) -> str:
        path, query = (
            _path_of(page, self._repository_id, get_script_prefix()),
            urlencode({**self.scope, **parameters}, safe="/"),
        )
        return f"{path}?{query}" if query else path

    def to_line(self, path: str, line: int) -> str:
        part = part_of_line(line)
        return self.to("file", path=path, **({"part": part} if part > 1 else {})) + f"#L{line}"

    def tabs(self) -> list[tuple[str, str, str]]:
        scans = ("scans", "Scans", reverse("repositories:scans", args=[self._repository_id]))
        return [*((page.rpartition(":")[2], label, self.to(page)) for page, label in REPORT_TABS.items()), scans]
