from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse

from dashboard.curation.links import dismissal_form_url, override_form_url
from dashboard.curation.models import Override
from dashboard.curation.overrides import Overrides
from dashboard.reports import evidence
from dashboard.reports.lists.files import files_as_shown
from dashboard.reports.lists.findings import shown
from dashboard.reports.paging import page_of
from dashboard.reports.report import Report, report_page
from dashboard.reports.source_parts import LINES_PER_PART, split_lines
from dashboard.repositories.access import signed_in_user
from dashboard.scans import derived
from dashboard.scans.child.rows import UNLISTED
from dashboard.scans.models import Finding, Scan, SourceText, Test, TestInfo

# The side panel lists this many of each; the Tests page has all the tests.
MAX_LISTED = 200
MAX_FOLDER_LENGTH = 500


@report_page("files")
def file(report: Report) -> HttpResponse:
    path = report.parameter("path")
    info = files_as_shown(report.scan).filter(path=path).first()
    # A build file has a page only for the findings that it bears.
    info = info or TestInfo.objects.linked_to(report.scan).filter(path=path, role=UNLISTED).first()
    if info is None:
        return _not_in_scan(report, path)

    source = SourceText.objects.filter(repository=report.repository, content_id=info.content_id).first()
    lines = split_lines(source.text if source else "")
    part = page_of(range(len(lines)), report.parameter("part"), LINES_PER_PART)
    wanted = range(max(part.start_index() - 1, 0), part.end_index())

    signals, traits = evidence.signals_of(info), evidence.traits_of(info)
    tests = Test.objects.counted_in(report.scan).with_findings(report.scan).filter(info=info)
    tests_in_part = tests.filter(declared_path="", line__gt=wanted.start, line__lte=wanted.stop)
    marks = [*signals, *traits, *evidence.marks_of_tests(tests_in_part)]
    findings = Finding.objects.shown_in(report.scan).filter(info=info).order_by("line", "pk")
    findings_in_part = shown(findings.filter(line__gt=wanted.start, line__lte=wanted.stop)[:MAX_LISTED])
    is_admin = signed_in_user(report.request).is_superuser
    context = {
        "is_source": info.role != UNLISTED,
        "findings": shown(findings[:MAX_LISTED]),
        "open_findings": Finding.objects.counted_in(report.scan).filter(info=info).count(),
        "dismiss_url": dismissal_form_url(report.scan, {"path": path, "state": "all"}) if is_admin else "",
        "info": info,
        "signals": signals,
        "traits": traits[:MAX_LISTED],
        "tests": tests.order_by("inherited", "declared_path", "line", "pk")[:MAX_LISTED],
        "inherited_count": tests.filter(inherited=True).count(),
        "handed_down_count": handed_down(report.scan).get(path, 0),
        "frameworks": [info.curated_framework] if info.curated_framework else _frameworks_of(tests),
        "overrides": _overrides_for(report, path),
        "override_url": override_form_url(info, report.scan) if is_admin and info.role != UNLISTED else "",
        "has_source": source is not None,
        "part": part,
        "lines": evidence.annotate(path, lines, wanted, marks, findings_in_part),
    }
    return report.render("reports/file.html", context)


def handed_down(scan: Scan) -> dict[str, int]:
    """By path, how many tests of other files are written there."""
    inherited = Test.objects.counted_in(scan).exclude(declared_path="").values_list("declared_path")
    key = derived.key_of_scan(scan, "handed-down")
    return derived.stored(key, dict[str, int], lambda: dict(inherited.annotate(Count("pk"))))


def _overrides_for(report: Report, path: str) -> list[Override]:
    possible = report.repository.overrides.filter(Q(is_exact=False) | Q(pattern=path))
    return Overrides(possible.select_related("author")).for_path(path)


def _frameworks_of(tests: QuerySet[Test]) -> list[str]:
    return list(tests.order_by("framework").values_list("framework", flat=True).distinct())


def _not_in_scan(report: Report, path: str) -> HttpResponse:
    folders = [path[: end + 1] for end, character in enumerate(path[:MAX_FOLDER_LENGTH]) if character == "/"]
    skipped = report.scan.skipped_files.filter(path__in=[path, *folders]).first()
    return report.render("reports/file_missing.html", {"path": path, "skipped": skipped}, status=404)
