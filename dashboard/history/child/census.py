"""What a point keeps of a scan: enough to count it again under other curation, without the sources."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping

import msgspec
from zstandard import compress, decompress

from dashboard.scans.child.rows import SUITE_SEPARATOR, storable
from detector.config import Config
from detector.config.applying import Verdicts
from detector.report import FindingKey, Report, TestRow, key_of

IDLE_STATUSES = ("skipped", "unreachable")


class Cause(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The finding that stops a test, named as a dismissal names it, and the test's status without it."""

    rule: str
    path: str
    subject: str
    status: str
    # What its tests count as, if the point's testcensus.toml dismisses it.
    config_status: str = ""


class Group(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Tests of one file that curation treats alike."""

    framework: str
    status: str
    cause: Cause | None
    count: int


class FileCounts(msgspec.Struct, array_like=True, gc=False):
    path: str
    module: str
    groups: list[Group]
    is_excluded_by_config: bool = False


class IdleTest(msgspec.Struct, array_like=True, gc=False):
    """A test that is skipped, or that a dismissal may turn into a skipped one. `suite` is as in the Test table."""

    path: str
    suite: str
    name: str
    status: str
    cause: Cause | None


class Census(msgspec.Struct, array_like=True):
    """Compressed, and in two parts, since no reader needs both."""

    files: bytes
    idle_tests: bytes


# A file's path and module, then a test's framework, status and cause.
Kind = tuple[str, str, str, str, Cause | None]

_decode_files = msgspec.msgpack.Decoder(list[FileCounts]).decode
_decode_idle_tests = msgspec.msgpack.Decoder(list[IdleTest]).decode
_split = msgspec.msgpack.Decoder(list[msgspec.Raw]).decode


def census_of(counts: Counter[Kind], idle_tests: Iterable[IdleTest], excluded: Container[str] = ()) -> Census:
    groups: defaultdict[tuple[str, str], list[Group]] = defaultdict(list)
    for (path, module, framework, status, cause), count in counts.items():
        groups[path, module].append(Group(framework, status, cause, count))
    files = [
        FileCounts(storable(path), storable(module), each, path in excluded) for (path, module), each in groups.items()
    ]
    return Census(compress(msgspec.msgpack.encode(files)), compress(msgspec.msgpack.encode(list(idle_tests))))


def census_of_report(report: Report, config: Config | None = None) -> Census:
    """`report` is as detected."""
    verdicts = Verdicts(config or Config())
    dismissed = {key_of(each): found.tests for each in report.findings if (found := verdicts.dismissal_of(each))}
    modules = {file.path: file.module for file in report.files}
    counts: Counter[Kind] = Counter(
        (test.path, modules[test.path], test.framework, test.status, _cause(test, dismissed)) for test in report.tests
    )
    idle_tests = (_idle(test, _cause(test, dismissed)) for test in report.tests if test.status in IDLE_STATUSES)
    return census_of(counts, idle_tests, {path for path, *_ in counts if verdicts.exclusion_of(path)})


def read_files(packed: bytes | memoryview) -> list[FileCounts]:
    return _decode_files(decompress(packed))


def read_idle_tests(packed: bytes | memoryview) -> list[IdleTest]:
    return _decode_idle_tests(decompress(packed))


def each_file(packed: bytes | memoryview) -> Iterator[FileCounts]:
    """Unpacks one at a time, which takes far less memory than all at once."""
    return map(msgspec.msgpack.Decoder(FileCounts).decode, _split(decompress(packed)))


def each_idle_test(packed: bytes | memoryview) -> Iterator[IdleTest]:
    return map(msgspec.msgpack.Decoder(IdleTest).decode, _split(decompress(packed)))


def _idle(test: TestRow, cause: Cause | None) -> IdleTest:
    suite = storable(SUITE_SEPARATOR.join(test.suite))
    return IdleTest(storable(test.path), suite, storable(test.name), test.status, cause)


def _cause(test: TestRow, dismissed: Mapping[FindingKey, str]) -> Cause | None:
    if test.status != "unreachable" or not (stop := test.stopped_by):
        return None
    config_status = dismissed.get((test.reason, stop.path, stop.line, stop.subject), "")
    return Cause(test.reason, storable(stop.path), storable(stop.subject), stop.status, config_status)
