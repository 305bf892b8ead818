"""Which file an import means. The search path is not known, so the likeliest root wins."""

import sys
from collections import defaultdict
from collections.abc import Iterable

from detector.project.folders import folders_above, is_within
from detector.project.paths import name_of, parent_of

# These keep their meaning in a repository that has a file of the same name, or is their source.
_ALWAYS_OUTSIDE = sys.stdlib_module_names | {"pytest"}
_SOURCE_FOLDERS = ("src", "lib", "python")


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def stem_of(path: str) -> str:
    """`a/b` for both `a/b.py` and `a/b/__init__.py`."""
    return parent_of(path) if name_of(path) == "__init__.py" else path.removesuffix(".py")


class ImportMap:
    def __init__(self, paths: Iterable[str]) -> None:
        self.path_of_stem: dict[str, str] = {}
        self._packages: set[str] = set()
        folders = set()
        for path in paths:
            stem = stem_of(path)
            if name_of(path) == "__init__.py":
                self._packages.add(stem)
            if stem in self._packages or stem not in self.path_of_stem:
                self.path_of_stem[stem] = path
            folders.add(parent_of(path))
        self.stems = {*self.path_of_stem, *folders, *(above for folder in folders for above in folders_above(folder))}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        for stem in sorted(self.stems):
            self._by_name[name_of(stem)].append(stem)
        self._found: dict[tuple[str, str], str | None] = {}

    def find(self, module: str, importer: str) -> str | None:
        """The stem of a module or folder, if it is in the repository."""
        key = module, parent_of(importer)
        if key not in self._found:
            self._found[key] = self._relative(*key) if module.startswith(".") else self._absolute(*key)
        return self._found[key]

    def _relative(self, module: str, folder: str) -> str | None:
        name = module.lstrip(".")
        for _ in range(len(module) - len(name) - 1):
            folder = parent_of(folder)
        stem = join(folder, name.replace(".", "/"))
        return stem if stem in self.stems else None

    def _absolute(self, module: str, folder: str) -> str | None:
        if module.partition(".")[0] in _ALWAYS_OUTSIDE:
            return None
        tail = module.replace(".", "/")
        above = [folder, *folders_above(folder)]
        roots = [join(root, name) for root in above for name in ("", *_SOURCE_FOLDERS)]
        near = [stem for root in roots if root not in self._packages and (stem := join(root, tail)) in self.stems]
        if file := next((stem for stem in near if stem in self.path_of_stem), None):
            return file
        far = [
            stem
            for stem in self._by_name.get(name_of(tail), ())
            if stem in self.path_of_stem and f"/{stem}".endswith(f"/{tail}")
            if (root := stem[: -len(tail)].rstrip("/")) not in self._packages or root in above
        ]
        if far:
            return max(far, key=lambda stem: (sum(is_within(stem, root) for root in above), -len(stem)))
        return near[0] if near else None
