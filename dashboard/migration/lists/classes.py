from collections.abc import Iterable

from dashboard.migration.links import CLASSES
from dashboard.migration.lists.base import StandingList
from dashboard.migration.lists.facets import Facet, facets_of_place, facets_of_readiness
from dashboard.migration.obstacles import Held
from dashboard.migration.rows import Remaining
from dashboard.migration.standing import Standing
from dashboard.migration.vocabulary import READINESS
from dashboard.reports.exports import Row
from dashboard.reports.sorting import Column
from dashboard.reports.templatetags.reports import framework_label


class ClassList(StandingList[Remaining]):
    page_name = CLASSES
    noun = "class,classes"
    search_hint = "Search class, path, obstacle"
    columns = (
        Column("Class", "class"),
        Column("Readiness", "readiness"),
        Column("In the way"),
        Column("Tests", "tests", is_number=True),
    )
    sort_keys = {
        "class": lambda row: row.short_name.casefold(),
        "readiness": lambda row: (list(READINESS).index(row.assessed.readiness), -row.assessed.tests),
        "tests": lambda row: row.assessed.tests,
    }
    searched = (
        lambda row: row.assessed.name,
        lambda row: row.file.path,
        lambda row: " ".join(f"{each.name} {each.counterpart}" for each in row.assessed.obstacles),
    )
    default_sort = "readiness"
    csv_columns = ("class", "path", "module", "owners", "framework", "tests", "readiness", "blockers", "rewrites")
    charted_facet = "readiness"
    charted_terms = READINESS

    @classmethod
    def all_rows(cls, standing: Standing) -> Iterable[tuple[int, Remaining]]:
        return enumerate(standing.rows.classes)

    @classmethod
    def streamed_rows(cls, standing: Standing) -> Iterable[tuple[int, Remaining]]:
        return enumerate(
            each
            for source in standing.aim.sources
            for assessed in standing.files()
            for each in assessed.classes
            if each.framework == source
        )

    def load(self, numbers: list[int]) -> list[Remaining]:
        return [self.standing.rows.classes[number] for number in numbers]

    @classmethod
    def facets(cls, standing: Standing) -> list[Facet[Remaining]]:
        modules, owners = (
            sorted(key for key, counts in sums.items() if counts.classes_by_readiness)
            for sums in (standing.sums.by_module, standing.sums.by_owner)
        )
        of_readiness: list[Facet[Remaining]] = facets_of_readiness(standing, lambda row: row)
        return [
            *of_readiness,
            *facets_of_place(standing, lambda row: row.file, modules, owners),
            Facet("framework", "Framework", lambda row: [row.framework], label_of=framework_label),
        ]

    def csv_row(self, row: Remaining) -> Row:
        file, assessed = row.file, row.assessed
        blockers = [each.name for each in assessed.obstacles if each.blocks]
        rewrites = [f"{each.name} → {each.counterpart}" for each in assessed.obstacles if not each.blocks]
        place = (assessed.name, file.path, file.module, file.owners)
        return (*place, row.framework, assessed.tests, assessed.readiness, blockers, rewrites)

    @property
    def tests(self) -> int:
        return sum(tests * classes for tests, classes in self.indexed["sort:tests"].counts(self.places).items())

    @property
    def chosen_obstacle(self) -> Held | None:
        key = self.chosen.get("obstacle") or self.chosen.get("only_blocker")
        ranked = (*self.standing.sums.blockers, *self.standing.sums.rewrites)
        return next((each for each in ranked if each.obstacle.key == key), None)
