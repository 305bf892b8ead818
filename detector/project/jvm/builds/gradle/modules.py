"""A Gradle project as a module: its row, and the runs for each of its files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from detector.languages import GRADLE
from detector.project.folders import folders_above
from detector.project.jvm.builds import libraries as known
from detector.project.jvm.builds.gradle.build import Build
from detector.project.jvm.builds.gradle.classpath import Resolver
from detector.project.jvm.builds.gradle.projects import GradleProject
from detector.project.jvm.builds.gradle.runs import TaskRun
from detector.project.jvm.builds.gradle.source_sets import Output
from detector.project.jvm.builds.gradle.tasks import JUNIT4, TESTNG, TestTask
from detector.project.jvm.builds.gradle.values import items_of, shown
from detector.project.jvm.builds.model import YES, BuildModule, TestRun
from detector.project.modules import folder_of
from detector.report import ROOT_MODULE, ModuleRow

_FRAMEWORKS_OF_RUNNER = {JUNIT4: ("junit3", "junit4"), TESTNG: ("testng",)}


class RunIndex:
    """The runs of all builds by source folder, since a task can run the sources of another project."""

    def __init__(self) -> None:
        # Each with whether it surely has the folder's classes.
        self._by_folder: defaultdict[str, list[tuple[TaskRun, bool]]] = defaultdict(list)
        self._found: dict[str, list[TaskRun]] = {}

    def add(self, run: TaskRun) -> None:
        for folder, is_sure in dict(_source_folders(run.task)).items():
            self._by_folder[folder].append((run, is_sure))

    def runs_for(self, path: str) -> list[TaskRun]:
        folder = folder_of(path)
        if folder not in self._found:
            found = [entry for above in folders_above(path) for entry in self._by_folder.get(above or ROOT_MODULE, ())]
            found.sort(key=lambda entry: (not entry[1], not entry[0].task.is_enabled))
            self._found[folder] = [run for run, _ in found] if found and found[0][1] else []
        return self._found[folder]


def _source_folders(task: TestTask) -> Iterator[tuple[str, bool]]:
    """What is computed may be anything in the project."""
    for classes in items_of(task.get("testClassesDirs")):
        for folder in classes.source_set.folders() if isinstance(classes, Output) else [None]:
            yield folder or task.project.folder, folder is not None


class GradleModule(BuildModule):
    def __init__(self, row: ModuleRow, index: RunIndex) -> None:
        self.row = row
        self._index = index

    def runs_for(self, source_path: str) -> Sequence[TestRun]:
        return self._index.runs_for(source_path)


def modules_in(build: Build, index: RunIndex) -> Iterator[GradleModule]:
    resolver = Resolver()
    for project in build.root.with_descendants():
        scripts = (owner.script for owner in project.lineage() if isinstance(owner, GradleProject))
        build_file = next(filter(None, scripts), build.settings_path or "")
        doubt = next((reason for owner in project.lineage() for reason in owner.doubts), "")
        runs = [TaskRun(task, resolver, build_file, doubt) for task in list(project.tasks.items.values())]
        for run in runs:
            index.add(run)
        if build.tree.paths_under(project.folder):
            row = ModuleRow(project.folder, build_file, GRADLE.id, unknown=doubt)
            _describe(row, runs, build)
            yield GradleModule(row, index)


def _describe(row: ModuleRow, runs: list[TaskRun], build: Build) -> None:
    engines: set[str] = set()
    unsure: dict[str, str] = {}
    row.versions = {}
    for run in runs:
        declared = known.versions_among(run.classpath.possible)
        row.versions |= {name: row.versions.get(name) or version for name, version in declared.items()}
        frameworks = known.frameworks_among(run.classpath.possible)
        if not frameworks and any(is_sure and build.tree.paths_under(at) for at, is_sure in _source_folders(run.task)):
            # It has tests, so some other dependency brings their library.
            frameworks = {
                name for choice in run.task.choices for name in _FRAMEWORKS_OF_RUNNER.get(choice.method, ("junit5",))
            }
        for framework in sorted(frameworks) if run.task.is_enabled else ():
            answer = run.explain(framework)
            if answer is YES:
                engines.add(framework)
            elif isinstance(answer, str):
                unsure.setdefault(framework, answer)
    row.unknown = row.unknown or next((reason for name, reason in unsure.items() if name not in engines), "")
    row.unknown = shown(row.unknown)
    row.engines = None if row.unknown else sorted(engines)
