from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from dashboard.migration.aims import Aim
from dashboard.migration.links import TESTS
from dashboard.migration.lists.base import StandingList
from dashboard.migration.lists.facets import Facet, facets_of_place, facets_of_readiness
from dashboard.migration.rows import File, Place, Remaining, by_file, by_place, suite_of
from dashboard.migration.standing import Standing
from dashboard.migration.vocabulary import STATES
from dashboard.reports.exports import Row
from dashboard.reports.sorting import Column
from dashboard.reports.templatetags.reports import framework_label
from dashboard.reports.vocabulary import Term, labels
from dashboard.scans.models import Test

_FIELDS = ("info__path", "info", "pk", "suite", "name", "shown_framework", "shown_status", "declared_path", "line")


class GoalTest(NamedTuple):
    file: File
    class_name: str
    name: str
    framework: str
    status: str
    declared_path: str
    line: int
    is_old: bool
    remaining: Remaining | None

    @property
    def state(self) -> str:
        if self.file.exemption_id:
            return "exempt"
        return "left" if self.is_old else "done"

    @property
    def term(self) -> Term:
        return self.remaining.readiness if self.remaining else STATES[self.state]


class TestList(StandingList[GoalTest]):
    page_name = TESTS
    noun = "test"
    search_hint = "Search name, class, path"
    columns = (Column("Test", "name"), Column("File", "path"), Column("Framework", "framework"), Column("State"))
    sort_keys = {
        "name": lambda test: test.name.casefold(),
        "path": lambda test: test.file.path,
        "framework": lambda test: test.framework,
    }
    searched = (lambda test: test.class_name, lambda test: test.name, lambda test: test.file.path)
    searched_for_dots = (lambda test: f"{test.class_name}.{test.name}",)
    default_sort = "path"
    csv_columns = ("test", "class", "path", "module", "owners", "framework", "status", "state", "readiness")
    charted_facet = "state"
    charted_terms = {key: term for key, term in STATES.items() if key != "helper"}

    @classmethod
    def all_rows(cls, standing: Standing) -> Iterator[tuple[int, GoalTest]]:
        return cls.streamed_rows(standing)

    @classmethod
    def streamed_rows(cls, standing: Standing) -> Iterator[tuple[int, GoalTest]]:
        aim = standing.aim
        counted: Any = Test.objects.counted_in(standing.scan)
        tests = by_file(counted.filter(shown_framework__in=[*aim.sources, aim.target]).values_list(*_FIELDS))
        for assessed in standing.files():
            file, classes = assessed.file, by_place(assessed.classes)
            yield from (_numbered(row, file, classes, aim) for row in tests.of((file.path, file.id)))

    def load(self, numbers: list[int]) -> list[GoalTest]:
        rows, aim = self.standing.rows, self.standing.aim
        found: Any = Test.objects.filter(pk__in=numbers).as_shown_in(self.standing.scan)
        tests = dict(
            _numbered(row, file, rows.class_by_place, aim)
            for row in found.values_list(*_FIELDS)
            if (file := rows.file_by_id.get(row[1]))  # An override can have been saved since the files were read.
        )
        return [tests[number] for number in numbers if number in tests]

    @classmethod
    def facets(cls, standing: Standing) -> list[Facet[GoalTest]]:
        return [
            Facet("state", "State", lambda test: [test.state], labels(cls.charted_terms.values())),
            *facets_of_readiness(standing, lambda test: test.remaining),
            *facets_of_place(standing, lambda test: test.file, standing.sums.modules, standing.sums.owner_keys),
            Facet("class", "Class", lambda test: [test.class_name]),
            Facet("framework", "Framework", lambda test: [test.framework], label_of=framework_label),
            Facet("only", "Show only", lambda test: ["old" if test.is_old else "new"], label_of="{} tests".format),
        ]

    def csv_row(self, row: GoalTest) -> Row:
        place = (row.name, row.class_name, row.file.path, row.file.module, row.file.owners)
        return (*place, row.framework, row.status, row.state, row.remaining and row.remaining.assessed.readiness)


def _numbered(row: tuple[Any, ...], file: File, classes: Mapping[Place, Remaining], aim: Aim) -> tuple[int, GoalTest]:
    """`row` has the values of _FIELDS."""
    _, _, pk, joined, name, framework, status, declared_path, line = row
    suite = suite_of(joined)
    is_old, remaining = framework != aim.target, classes.get((file.id, suite, framework))
    class_name = ".".join(suite) or file.path
    return pk, GoalTest(file, class_name, name, framework, status, declared_path, line, is_old, remaining)
