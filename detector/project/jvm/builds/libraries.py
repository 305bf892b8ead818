"""The test libraries, what they bring along, and what each framework needs in order to run."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache

# Versions by `group:artifact`. An empty one is set elsewhere.
Libraries = Mapping[str, str]

JUNIT4 = "junit:junit"
JUPITER = "org.junit.jupiter:junit-jupiter"
JUPITER_API = "org.junit.jupiter:junit-jupiter-api"
JUPITER_ENGINE = "org.junit.jupiter:junit-jupiter-engine"
VINTAGE_ENGINE = "org.junit.vintage:junit-vintage-engine"
PLATFORM_COMMONS = "org.junit.platform:junit-platform-commons"
PLATFORM_ENGINE = "org.junit.platform:junit-platform-engine"
PLATFORM_RUNNER = "org.junit.platform:junit-platform-runner"
TESTNG = "org.testng:testng"
TESTNG_ENGINE = "org.junit.support:testng-engine"
SPOCK = "org.spockframework:spock-core"
KOTEST_JUNIT4 = "io.kotest:kotest-runner-junit4"
KOTEST_JUNIT5 = "io.kotest:kotest-runner-junit5"
# It comes whole or by style, and the artifact's name ends in Scala's version.
_SCALATEST = re.compile(r"org\.scalatest:scalatest(?:-core|-funsuite|-\w+spec)?(?:_.*)?")


class Driver(Enum):
    """What executes tests. A run has one runner, or the JUnit Platform with any number of engines."""

    JUNIT4_RUNNER = "JUnit 4's runner"
    TESTNG_RUNNER = "TestNG's runner"
    JUPITER_ENGINE = "the Jupiter engine"
    VINTAGE_ENGINE = "the Vintage engine"
    TESTNG_ENGINE = "the TestNG engine"
    SPOCK_ENGINE = "Spock's engine"
    KOTEST_ENGINE = "Kotest's engine"


ENGINE_LIBRARIES = {
    Driver.JUPITER_ENGINE: JUPITER_ENGINE,
    Driver.VINTAGE_ENGINE: VINTAGE_ENGINE,
    Driver.TESTNG_ENGINE: TESTNG_ENGINE,
    Driver.SPOCK_ENGINE: SPOCK,
    Driver.KOTEST_ENGINE: KOTEST_JUNIT5,
}

_AS_JUNIT4 = frozenset({Driver.JUNIT4_RUNNER, Driver.VINTAGE_ENGINE})
_AS_JUPITER = frozenset({Driver.JUPITER_ENGINE})
_AS_TESTNG = frozenset({Driver.TESTNG_RUNNER, Driver.TESTNG_ENGINE})


def _spock_drivers(libraries: Libraries) -> frozenset[Driver]:
    version = version_key(libraries.get(SPOCK, ""))
    if not version:
        return _AS_JUNIT4 | {Driver.SPOCK_ENGINE}
    return _AS_JUNIT4 if version < (2,) else frozenset({Driver.SPOCK_ENGINE})


def _kotest_drivers(libraries: Libraries) -> frozenset[Driver]:
    return frozenset({Driver.KOTEST_ENGINE}) | (_AS_JUNIT4 if KOTEST_JUNIT4 in libraries else frozenset())


# For each framework, the libraries that declare it and the drivers of which any one runs it.
_FRAMEWORKS: dict[str, tuple[tuple[str, ...], Callable[[Libraries], frozenset[Driver]]]] = {
    "junit5": ((JUPITER, JUPITER_API, JUPITER_ENGINE), lambda _: _AS_JUPITER),
    "junit4": ((JUNIT4,), lambda _: _AS_JUNIT4),
    "junit3": ((), lambda _: _AS_JUNIT4),
    "testng": ((TESTNG,), lambda _: _AS_TESTNG),
    "spock": ((SPOCK,), _spock_drivers),
    "kotest": ((KOTEST_JUNIT5, KOTEST_JUNIT4), _kotest_drivers),
    # Its annotations are aliases of whichever framework the build picks.
    "kotlin-test": (("org.jetbrains.kotlin:kotlin-test",), lambda _: _AS_JUNIT4 | _AS_JUPITER | _AS_TESTNG),
}


# The frameworks that run the static nested classes of a class that they are handed.
ENTERS_NESTED_CLASSES = frozenset({"testng"})


def drivers_for(framework_id: str, libraries: Libraries) -> frozenset[Driver] | None:
    """Any one of these runs the framework's tests. None for a framework whose needs are not known."""
    return _FRAMEWORKS[framework_id][1](libraries) if framework_id in _FRAMEWORKS else None


def needs_public_class(framework_id: str) -> bool:
    return drivers_for(framework_id, {}) == _AS_JUNIT4


def engines_among(libraries: Libraries) -> frozenset[Driver]:
    engines = {engine for engine, library in ENGINE_LIBRARIES.items() if library in libraries}
    return frozenset(engines - {Driver.SPOCK_ENGINE} if _spock_drivers(libraries) == _AS_JUNIT4 else engines)


def versions_among(libraries: Libraries) -> dict[str, str]:
    """For `ModuleRow.versions`."""
    versions = {}
    for framework_id, (names, _) in _FRAMEWORKS.items():
        if found := [libraries[name] for name in names if name in libraries]:
            versions[framework_id] = next(filter(None, found), "")
    for name in sorted(filter(_SCALATEST.fullmatch, libraries)):
        versions["scalatest"] = versions.get("scalatest") or libraries[name]
    if versions.get("junit4", "").startswith("3."):
        versions["junit3"] = versions.pop("junit4")
    return versions


def frameworks_among(libraries: Libraries) -> set[str]:
    """JUnit 4's jar holds JUnit 3 too."""
    declared = set(versions_among(libraries))
    return declared | {"junit3"} if "junit4" in declared else declared


def frameworks_run_by(drivers: frozenset[Driver], libraries: Libraries) -> list[str]:
    """For `ModuleRow.engines`: the frameworks on the class path that one of the drivers runs."""
    present = frameworks_among(libraries) & _FRAMEWORKS.keys()
    return sorted(found for found in present if drivers & _FRAMEWORKS[found][1](libraries))


@lru_cache(maxsize=512)
def version_key(version: str) -> tuple[int, ...]:
    """Its leading numbers, so that `3.0.0-M5` is `(3, 0, 0)`. Empty for a range or an unresolved property."""
    found = re.match(r"\d{1,9}(?:\.\d{1,9}){0,3}", version)
    return tuple(map(int, found[0].split("."))) if found else ()
