"""One scan held against a goal, under curation. Every number and list of the Migration pages comes from here."""

from collections.abc import Iterator
from functools import cached_property

from dashboard.migration.aims import Aim
from dashboard.migration.rows import AssessedFile, Rows, assessed_files, rows_of
from dashboard.migration.sums import Sums, add_up
from dashboard.scans import derived
from dashboard.scans.models import Scan
from detector.report import ModuleRow


class Standing:
    """The rows and their sums are stored apart, since the plan needs only the sums."""

    def __init__(self, scan: Scan, aim: Aim) -> None:
        self.scan = scan
        self.aim = aim

    def key(self, part: str) -> derived.Key:
        """For what is worked out from this standing."""
        return derived.key_of(self.scan.repository_id, part, self._version, scan_id=self.scan.pk)

    @cached_property
    def _version(self) -> str:
        return derived.key_of_scan(self.scan, "migration", self.aim.version).version

    def files(self) -> Iterator[AssessedFile]:
        """Read anew, and in constant memory."""
        return assessed_files(self.scan, self.aim)

    @cached_property
    def rows(self) -> Rows:
        return derived.stored(self.key("migration-rows"), Rows, lambda: rows_of(self.scan, self.aim))

    @cached_property
    def sums(self) -> Sums:
        return derived.stored(self.key("migration-sums"), Sums, lambda: add_up(self.files(), self.aim, self._builds()))

    def _builds(self) -> dict[str, ModuleRow]:
        return {
            each.path: ModuleRow(each.path, each.build_file, each.build_tool, each.engines, each.unknown, each.versions)
            for each in self.scan.modules.all()
        }
