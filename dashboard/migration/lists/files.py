from collections.abc import Iterable

from dashboard.migration.links import FILES
from dashboard.migration.lists.base import StandingList
from dashboard.migration.lists.facets import Facet, facets_of_place
from dashboard.migration.rows import File
from dashboard.migration.standing import Standing
from dashboard.migration.vocabulary import STATES
from dashboard.reports.exports import Row
from dashboard.reports.sorting import Column
from dashboard.reports.vocabulary import labels


class FileList(StandingList[File]):
    page_name = FILES
    noun = "file"
    search_hint = "Search path"
    columns = (
        Column("File", "path"),
        Column("Owners"),
        Column("State", "state"),
        Column("Old tests", "old", is_number=True),
        Column("New tests", "new", is_number=True),
    )
    sort_keys = {
        "path": lambda file: file.path,
        "state": lambda file: list(STATES).index(file.state),
        "old": lambda file: file.old,
        "new": lambda file: file.new,
    }
    searched = (lambda file: file.path,)
    default_sort = "-old"
    csv_columns = ("path", "module", "owners", "state", "old_tests", "new_tests", "imports_old_framework")
    charted_facet = "state"
    charted_terms = STATES

    @classmethod
    def all_rows(cls, standing: Standing) -> Iterable[tuple[int, File]]:
        return enumerate(standing.rows.files)

    @classmethod
    def streamed_rows(cls, standing: Standing) -> Iterable[tuple[int, File]]:
        return enumerate(each.file for each in standing.files())

    def load(self, numbers: list[int]) -> list[File]:
        return [self.standing.rows.files[number] for number in numbers]

    @classmethod
    def facets(cls, standing: Standing) -> list[Facet[File]]:
        only = {"imports": "Only old imports left"}
        return [
            Facet("state", "State", lambda file: [file.state], labels(STATES.values())),
            *facets_of_place(standing, lambda file: file, standing.sums.modules, standing.sums.owner_keys),
            Facet("only", "Show only", lambda file: ["imports"] if file.has_only_imports_left else [], only),
        ]

    def csv_row(self, row: File) -> Row:
        return row.path, row.module, row.owners, row.state, row.old, row.new, row.imports_old
