"""The POMs of a repository, each linked to its parent."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from detector.languages.maven.facts import FAILSAFE, SUREFIRE, Pom, Profile, Section
from detector.project.jvm.builds.maven.effective import EffectivePom
from detector.project.jvm.builds.maven.merging import heritage, merge_sections
from detector.project.jvm.builds.maven.outside_parents import outside_parent
from detector.project.jvm.builds.maven.outside_plugins import is_runner

_LONGEST_ANCESTRY = 40
# As for `mvn -P`: the ids of the profiles that are switched on, and after a `!` of those that are switched off.
Choice = frozenset[str]
BY_DEFAULT: Choice = frozenset()


class Ancestry(NamedTuple):
    # The POM itself, then its parents in the repository.
    paths: list[str]
    # What a known parent from outside adds.
    base: Section = Section()
    unknown: str = ""


class Reactor:
    def __init__(self, poms: dict[str, Pom]) -> None:
        self.poms = poms
        self._paths_by_name: defaultdict[str, list[str]] = defaultdict(list)
        for path, pom in poms.items():
            self._paths_by_name[f"{pom.group}:{pom.artifact}"].append(path)
        self.names = self._paths_by_name.keys()
        self._ancestries: dict[str, Ancestry] = {}
        self._heritages: dict[tuple[str, Choice], Section] = {}
        self._effective: dict[tuple[str, Choice], EffectivePom] = {}

    def find(self, name: str, seen_from: str) -> str | None:
        """The nearest POM of this `group:artifact`."""
        paths = self._paths_by_name.get(name)
        if paths is None or len(paths) == 1:
            return paths[0] if paths else None
        return max(paths, key=lambda path: (path != seen_from, len(posixpath.commonprefix([path, seen_from]))))

    def ancestry(self, path: str) -> Ancestry:
        if path not in self._ancestries:
            self._ancestries[path] = self._climb(path)
        return self._ancestries[path]

    def _climb(self, path: str) -> Ancestry:
        paths = [path]
        while len(paths) < _LONGEST_ANCESTRY:
            pom = self.poms[paths[-1]]
            if pom.problem:
                return Ancestry(paths, unknown=f"{paths[-1]} {pom.problem}.")
            if pom.parent is None:
                return Ancestry(paths)
            parent_path = self._parent_path(paths[-1])
            if parent_path is None:
                base = outside_parent(pom.parent.name, pom.parent.version)
                unknown = f"The parent {pom.parent.name}:{pom.parent.version} is outside the repository."
                return Ancestry(paths, unknown=unknown) if base is None else Ancestry(paths, base)
            if parent_path in paths:
                break
            paths.append(parent_path)
        return Ancestry([path], unknown=f"The parents of {path} form a cycle, or too long a chain.")

    def _parent_path(self, path: str) -> str | None:
        parent = self.poms[path].parent
        assert parent is not None
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), parent.relative_path.replace("\\", "/")))
        for found in (beside, posixpath.normpath(f"{beside}/pom.xml"), self.find(parent.name, path)):
            if found == path or found is None or (pom := self.poms.get(found)) is None:
                continue
            # Maven 4 lets a module name its parent by path alone.
            if pom.problem or parent.name == ":":
                return found
            # Another version of a POM in the repository is a released one, which may say anything.
            is_same_version = parent.version in ("", pom.version) or "${" in parent.version + pom.version
            if parent.name == f"{pom.group}:{pom.artifact}" and is_same_version:
                return found
        return None

    def effective(self, path: str, choice: Choice = BY_DEFAULT) -> EffectivePom:
        if (path, choice) not in self._effective:
            ancestry = self.ancestry(path)
            section = merge_sections(self._own_section(path, choice), self._heritage(ancestry, 1, choice))
            directories = (self.poms[found].test_source_directory for found in ancestry.paths)
            directory = next(filter(None, directories), "src/test/java")
            self._effective[path, choice] = EffectivePom(path, self.poms[path], section, directory, ancestry.unknown)
        return self._effective[path, choice]

    def _heritage(self, ancestry: Ancestry, position: int, choice: Choice) -> Section:
        if position == len(ancestry.paths):
            return ancestry.base
        path = ancestry.paths[position]
        if (path, choice) not in self._heritages:
            above = self._heritage(ancestry, position + 1, choice)
            self._heritages[path, choice] = heritage(merge_sections(self._own_section(path, choice), above))
        return self._heritages[path, choice]

    def _own_section(self, path: str, choice: Choice) -> Section:
        pom = self.poms[path]
        section = pom.section
        is_chosen = any(profile.id in choice for profile in pom.profiles)
        for profile in pom.profiles:
            is_unasked = profile.is_automatic or (profile.is_default and not is_chosen)
            if profile.id in choice or (is_unasked and f"!{profile.id}" not in choice):
                section = merge_sections(profile.section, section)
        return section

    def profiles_of(self, path: str) -> list[Profile]:
        """Those of the POM and its parents that may change which tests run."""
        profiles = (profile for found in self.ancestry(path).paths for profile in self.poms[found].profiles)
        return [profile for profile in profiles if _may_matter(profile.section)]

    def other_choices(self, path: str) -> Iterator[Choice]:
        """Each profile alone and beside the default ones, all, none, and each in the place of the automatic ones."""
        profiles = self.profiles_of(path)
        defaults = frozenset(profile.id for profile in profiles if profile.is_default)
        choices = [frozenset({profile.id}) for profile in profiles if not profile.is_automatic]
        choices += [defaults | {profile.id} for profile in profiles if defaults]
        choices.append(frozenset(profile.id for profile in profiles))
        choices.append(frozenset(f"!{found.id}" for found in profiles if found.is_default or found.is_automatic))
        # One property often switches a profile on and its opposite off.
        if automatic_off := frozenset(f"!{profile.id}" for profile in profiles if profile.is_automatic):
            choices += [automatic_off | {profile.id} for profile in profiles if not profile.is_automatic]
        return (choice for choice in dict.fromkeys(choices) if choice != BY_DEFAULT)


def _may_matter(section: Section) -> bool:
    plugins = section.plugins + section.managed_plugins
    return bool(section.properties or section.dependencies or section.default_goal) or any(
        plugin.name in (SUREFIRE, FAILSAFE) or is_runner(plugin) for plugin in plugins
    )
