"""A file with tests that no chain of `mod` declarations reaches."""

from collections.abc import Iterator

from detector.findings.base import Fault, Rule
from detector.findings.rust.subjects import file_fault
from detector.frameworks.rust.census import RustCensus
from detector.project.modules import folder_of
from detector.project.paths import name_of
from detector.report import ROOT_MODULE


def check(census: RustCensus) -> Iterator[Fault]:
    for path in census.forgotten:
        message = f"No mod declaration leads from a Cargo target to {name_of(path)}, so it is never compiled."
        yield file_fault(census.rows_in(path), message, _fix(census, path))


def _fix(census: RustCensus, path: str) -> str:
    module = path.removesuffix("/mod.rs").removesuffix(".rs")
    # The chain may break further up, at a module that is written but not declared.
    while (folder := folder_of(module)) not in census.tree.owners:
        if folder == ROOT_MODULE or census.files.keys().isdisjoint((f"{folder}/mod.rs", f"{folder}.rs")):
            return "Declare it with mod in a file that is compiled, move it directly into tests/, or delete it."
        module = folder
    return f"Add mod {name_of(module)}; to {census.tree.owners[folder]}, or delete the file."


RULE = Rule(id="rust-undeclared-module", title="File that no mod declares", check=check)
