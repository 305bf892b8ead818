"""Which of the repository's files an import names: relative paths, tsconfig paths, and workspace packages."""

import posixpath
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

from detector.project.folders import folders_above
from detector.project.paths import name_of, parent_of

_SUFFIXES = ("", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json")
_ENDINGS = (*_SUFFIXES, *(f"/index{suffix}" for suffix in _SUFFIXES[1:]))
_COMPILED = (".js", ".mjs", ".cjs", ".jsx")
_OUTPUT_FOLDERS = ("dist", "lib", "build", "out")
_TS_CONFIGS = ("tsconfig.json", "jsconfig.json", "tsconfig.base.json", "tsconfig.spec.json", "tsconfig.test.json")
# What bundlers are commonly told to read as the package or its `src`.
_USUAL_ALIASES = ("@/", "~/")
_LONGEST_CHAIN = 8


def joined(folder: str, *paths: str) -> str:
    """As `path.resolve` would, on a disk whose root is the repository's. So `__dirname` can begin with `/`."""
    return posixpath.normpath(posixpath.join("/", folder, *paths)).lstrip("/")


def table(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


class Resolver:
    def __init__(self, paths: Collection[str], settings: Mapping[str, Any]) -> None:
        self._paths = paths
        self._settings = settings
        self._packages: dict[str, str] = {}
        for path in sorted(settings, key=lambda path: (path.count("/"), path)):
            name = table(settings[path]).get("name")
            if name_of(path) == "package.json" and isinstance(name, str):
                self._packages.setdefault(name, parent_of(path))
        self._resolved = cache(self._resolve)
        self._aliases = cache(self._aliases_in)

    def resolve(self, specifier: str, importer: str) -> str | None:
        return self._resolved(specifier, parent_of(importer))

    def file_at(self, path: str) -> str | None:
        stems = (path, path.rpartition(".")[0]) if path.endswith(_COMPILED) else (path,)
        candidates = ((stem + ending).lstrip("/") for stem in stems for ending in _ENDINGS)
        return next((found for found in candidates if found in self._paths or found in self._settings), None)

    def _resolve(self, specifier: str, folder: str) -> str | None:
        if specifier.startswith("."):
            target = joined(folder, specifier)
            return self.file_at(target) or self._in_package(target, "")
        if specifier.startswith("node:"):
            return None
        for above in folders_above(f"{folder}/file" if folder else "file"):
            for pattern, targets in self._aliases(above):
                for target in _substituted(pattern, targets, specifier):
                    if found := self.file_at(target):
                        return found
        if specifier.startswith(_USUAL_ALIASES):
            roots = (
                above for above in folders_above(f"{folder}/file") if joined(above, "package.json") in self._settings
            )
            root = next(roots, "")
            return self.file_at(joined(root, "src", specifier[2:])) or self.file_at(joined(root, specifier[2:]))
        parts = specifier.split("/")
        length = 2 if specifier.startswith("@") else 1
        package = self._packages.get("/".join(parts[:length]))
        return None if package is None else self._in_package(package, "/".join(parts[length:]))

    def _in_package(self, folder: str, subpath: str) -> str | None:
        manifest = table(self._settings.get(joined(folder, "package.json")))
        exports = manifest.get("exports")
        by_subpath = {key: found for key, found in table(exports).items() if key.startswith(".")} or {".": exports}
        wanted = f"./{subpath}" if subpath else "."
        entries = [entry for key, found in by_subpath.items() for entry in _substituted(key, _leaves(found), wanted)]
        if not subpath:
            entries += _leaves([manifest.get(key) for key in ("source", "module", "main")])
        for entry in (*entries, subpath, f"src/{subpath}"):
            first, _, rest = joined("", entry).partition("/")
            # What a package publishes is seldom committed, but its source has the same layout.
            for place in (entry, f"src/{rest}") if first in _OUTPUT_FOLDERS else (entry,):
                if found := self.file_at(joined(folder, place)):
                    return found
        return None

    def _aliases_in(self, folder: str) -> list[tuple[str, list[str]]]:
        imports = table(self._settings.get(joined(folder, "package.json")), "imports")
        aliases = [(key, [joined(folder, leaf) for leaf in _leaves(found)]) for key, found in imports.items()]
        for name in _TS_CONFIGS:
            chain = list(self._chain(joined(folder, name)))
            options = [(parent_of(path), table(self._settings[path], "compilerOptions")) for path in chain]
            bases = [joined(at, found["baseUrl"]) for at, found in options if isinstance(found.get("baseUrl"), str)]
            for at, found in [(at, found) for at, found in options if "paths" in found][:1]:
                for key, targets in table(found, "paths").items():
                    aliases.append((key, [joined(bases[0] if bases else at, leaf) for leaf in _leaves(targets)]))
            aliases += [("*", [joined(base, "*")]) for base in bases[:1]]
        return sorted(aliases, key=lambda alias: -len(alias[0].partition("*")[0]))

    def _chain(self, path: str) -> Iterator[str]:
        """A tsconfig file and those that it extends, nearest first."""
        pending = [path]
        for _ in range(_LONGEST_CHAIN):
            if pending and (current := pending.pop()) in self._settings:
                yield current
                for parent in _leaves(table(self._settings[current]).get("extends")):
                    pending.append(joined(parent_of(current), parent.removesuffix(".json") + ".json"))


def _leaves(value: Any) -> list[str]:
    found, pending = [], [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, list | dict):
            pending += reversed(value.values() if isinstance(value, dict) else value)
    return found


def _substituted(pattern: str, targets: list[str], specifier: str) -> list[str]:
    prefix, star, suffix = pattern.partition("*")
    if not star:
        return targets if pattern == specifier else []
    if not (specifier.startswith(prefix) and specifier.endswith(suffix)):
        return []
    return [target.replace("*", specifier[len(prefix) : len(specifier) - len(suffix)]) for target in targets]
