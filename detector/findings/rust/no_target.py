"""A file in tests/ that would be a target, had the manifest not turned that off."""

import re
from collections.abc import Iterator

from detector.findings.base import Fault, Rule
from detector.findings.rust.subjects import file_fault
from detector.frameworks.rust.census import RustCensus

_BY_PLACE = re.compile(r"tests/([^/]+)(?:\.rs|/main\.rs)")


def check(census: RustCensus) -> Iterator[Fault]:
    for path in census.forgotten:
        package = census.packages.package_of(path)
        if package and (place := _BY_PLACE.fullmatch(package.relative(path))):
            message = (
                f"{place[0]} is not selected by this configuration: {package.manifest_path} lists the test targets"
                " itself, and none of them is or declares this file."
            )
            fix = f'Add a [[test]] with path = "{place[0]}", or declare the file as a module of a listed target.'
            yield file_fault(census.rows_in(path), message, fix)


RULE = Rule(id="rust-no-target", title="Test file that is no Cargo target", check=check)
