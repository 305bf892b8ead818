"""The modules of Gradle builds. docs/gradle.md says what is followed and what is not."""

from detector.project.folders import folders_above
from detector.project.jvm.builds.gradle.build import Build
from detector.project.jvm.builds.gradle.modules import RunIndex, modules_in
from detector.project.jvm.builds.gradle.repository import Repository
from detector.project.jvm.builds.model import BuildModule
from detector.project.modules import folder_of
from detector.project.project import Project
from detector.report import ROOT_MODULE


def modules_of(project: Project) -> list[BuildModule]:
    index = RunIndex()
    return [module for build in _builds(Repository(project)) for module in modules_in(build, index)]


def _builds(repository: Repository) -> list[Build]:
    """One for each settings script, then one for each build script that none of those includes."""
    by_folder: dict[str, Build] = {}
    for path in repository.scripts:
        if _stem(path) == "settings" and folder_of(path) not in by_folder:
            build = by_folder[folder_of(path)] = Build(repository, folder_of(path), path)
            build.configure()
    projects = [project for build in by_folder.values() for project in build.root.with_descendants()]
    claimed = {project.folder: project for project in projects}
    applied = {path for project in projects for owner in project.lineage() for path in owner.scripts}
    # Where a folder is both a build and a project of a build above, the one above is the one that is run.
    builds = sorted(by_folder.values(), key=lambda found: (found.folder != ROOT_MODULE, found.folder))
    for path in repository.scripts:
        folder = folder_of(path)
        # Large builds name each script after its folder.
        if path in applied or _stem(path) not in ("build", folder.rpartition("/")[2]) or "/src/main/" in path:
            continue
        if folder in claimed:
            if not claimed[folder].script:
                claimed[folder].doubt(f"{path} may be its build script, by a setting that could not be followed.")
            continue
        build = Build(repository, folder, None)
        build.root.script_name = path.rpartition("/")[2]
        above = next(filter(None, (by_folder.get(found or ROOT_MODULE) for found in folders_above(path))), None)
        if (
            above
            and repository.scripts[path].statements
            and not folder.endswith("buildSrc")
            and folder not in above.settings.included_builds
        ):
            place = above.settings.computed_include
            build.settings.doubt(
                f"The projects of the build are computed at {place}."
                if place
                else f"{above.settings_path} does not include this script, as far as it could be followed."
            )
        elif _stem(path) != "build":
            build.settings.doubt(f"No settings script names {path}.")
        build.configure()
        claimed[folder] = build.root
        builds.append(build)
    return builds


def _stem(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".kts").removesuffix(".gradle")
