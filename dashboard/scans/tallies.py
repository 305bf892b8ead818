"""A scan's counts under curation."""

from collections import Counter

from django.db import transaction
from django.db.models import Case, Count, F, Q, QuerySet, Value, When

from dashboard.repositories.models import Repository
from dashboard.scans.bulk import insert
from dashboard.scans.holding import Hold
from dashboard.scans.models import Finding, Scan, Tally, Test, TestInfo

EXCLUDED = "excluded"
# An admin who gives such a file a role has said what it is.
WITH_INLINE_TESTS = Q(has_inline_tests=True, curated_role="", excluded=False)


def fresh_tallies(scan: Scan) -> QuerySet[Tally]:
    """The scan's tallies, recounted first if the repository was curated since they were counted."""
    if Scan.objects.done().filter(pk=scan.pk, curation_version__lt=F("repository__curation_version")).exists():
        recount(scan)
    return Tally.objects.filter(scan=scan)


def recount(scan: Scan, hold: Hold | None = None) -> None:
    """A worker gives its `hold`, so that it writes nothing once the scan has been taken from it."""
    # Read first: if curation changes during the count, the scan still lags and is counted again.
    version = Repository.objects.values_list("curation_version", flat=True).get(pk=scan.repository_id)
    files = (
        TestInfo.objects.in_scan(scan)
        .annotate(state=Case(When(excluded=True, then=Value(EXCLUDED)), default=F("shown_role")))
        .values_list("module", "shown_framework", "state")
        .annotate(Count("pk"), inline=Count("pk", filter=WITH_INLINE_TESTS))
    )
    tests = (
        Test.objects.counted_in(scan)
        .values_list("info__module", "shown_framework", "shown_status", "inherited")  # type: ignore[misc]
        .annotate(Count("pk"))
    )
    rows = [(scan.pk, Tally.Of.FILES.value, *group, False, count) for *group, count, _ in files]
    rows += [(scan.pk, Tally.Of.INLINE.value, *group, False, inline) for *group, _, inline in files if inline]
    rows += [(scan.pk, Tally.Of.TESTS.value, *group) for group in tests]
    rows += [(scan.pk, of, module, "", rule, False, count) for (of, module, rule), count in _of_findings(scan).items()]
    with transaction.atomic():
        if hold:
            hold.write()
        # Locks the scan against another recount, and gives way to one that saw newer curation.
        if Scan.objects.filter(pk=scan.pk, curation_version__lte=version).update(curation_version=version):
            Tally.objects.filter(scan=scan).delete()
            insert(Tally, ("scan_id", "of", "module", "framework", "state", "inherited", "count"), rows)
            scan.curation_version = version


def _of_findings(scan: Scan) -> Counter[tuple[str, str, str]]:
    counts: Counter[tuple[str, str, str]] = Counter()
    fields = ("info__module", "rule", "dismissal_id", "stopped_tests", "other_tests")
    for module, rule, dismissal_id, stopped, other in Finding.objects.shown_in(scan).values_list(*fields):
        if dismissal_id:
            counts[Tally.Of.DISMISSED.value, module, rule] += 1
        else:
            counts[Tally.Of.FINDINGS.value, module, rule] += 1
            counts[Tally.Of.STOPPED.value, module, rule] += stopped
            counts[Tally.Of.OTHER.value, module, rule] += other
    return +counts
