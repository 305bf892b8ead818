"""What detection says of each file. Scans of one repository share the rows of files that did not change."""

from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce, Greatest, Lower, NullIf
from django.db.models.lookups import Exact
from zstandard import decompress

from dashboard.repositories.models import Repository
from dashboard.scans.child.rows import SUITE_SEPARATOR, UNLISTED
from dashboard.scans.models.blame import Blame
from dashboard.scans.models.dismissal import IN_CONFIG, ConfigDismissal, Dismissal
from dashboard.scans.models.scan import Scan


def _curated_or(curated: str, detected: str) -> Coalesce:
    return Coalesce(NullIf(curated, models.Value("")), detected, output_field=models.CharField())


def _keeps_its_tests(scan: Scan, via: str = "") -> models.Q:
    """A file that is excluded, or given another role than `test`, loses its tests and findings."""
    wanted = {
        "repository": scan.repository_id,
        "links__scan": scan,
        "excluded": False,
        "curated_role__in": ["", "test"],
    }
    return models.Q(**{via + lookup: value for lookup, value in wanted.items()})


class SourceText(models.Model):
    """A file's text for the File page, kept in the database so that workers need no shared disk."""

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="+", db_index=False)
    content_id = models.CharField(max_length=64)
    compressed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["repository", "content_id"], name="one_text_per_content")]

    def __str__(self) -> str:
        return self.content_id

    @property
    def text(self) -> str:
        return decompress(self.compressed).decode(errors="replace")


class TestInfoQuerySet(models.QuerySet["TestInfo"]):
    def linked_to(self, scan: Scan) -> Self:
        """The scan's source files, and the other files that bear a finding."""
        return self.filter(links__scan=scan)

    def in_scan(self, scan: Scan) -> Self:
        """The scan's files, excluded ones too, with `shown_role` and `shown_framework` as curated."""
        return (
            self.linked_to(scan)
            .filter(repository=scan.repository_id)
            .exclude(role=UNLISTED)
            .annotate(
                shown_role=_curated_or("curated_role", "role"),
                shown_framework=_curated_or("curated_framework", "framework"),
            )
        )

    def counted_in(self, scan: Scan) -> Self:
        return self.in_scan(scan).filter(excluded=False)

    def keeping_their_tests(self, scan: Scan) -> Self:
        """The files whose tests and findings count."""
        return self.filter(_keeps_its_tests(scan))


class TestInfo(models.Model):
    """One file with one result. Only the curated columns change after it is written."""

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="+", db_index=False)
    # Covers the content id and all that detection said: the file's row, its tests and its findings.
    digest = models.CharField(max_length=32)
    content_id = models.CharField(max_length=64)
    path = models.TextField()
    language = models.CharField(max_length=20)
    module = models.TextField()
    class_name = models.TextField()
    is_test = models.BooleanField()
    role = models.CharField(max_length=12)
    framework = models.CharField(max_length=20, blank=True)
    traits = models.JSONField(default=list)
    # Framework ids, sorted and joined by a space.
    imported_frameworks = models.CharField(max_length=200, blank=True)
    owners = models.JSONField(default=list)
    # The fields of `detector.report.ClassUses`.
    class_uses = models.JSONField(default=list)
    test_count = models.PositiveIntegerField()
    # Production code that holds tests too.
    has_inline_tests = models.BooleanField(default=False, db_default=False)
    # The result as JSON, only where a column had to take a stand-in, such as for a NUL.
    verbatim = models.BinaryField(null=True)
    # The fields of the `detector.config.Exclusion` that the scanned testcensus.toml has for it.
    config_exclusion = models.JSONField(null=True, blank=True)

    # What the repository's overrides come to for this path. Empty means "as detected".
    curated_role = models.CharField(max_length=12, blank=True)
    curated_framework = models.CharField(max_length=20, blank=True)
    excluded = models.BooleanField(default=False)
    # Excluded by `config_exclusion`, since no override says what the file is.
    excluded_by_config = models.BooleanField(default=False, db_default=False)

    objects = TestInfoQuerySet.as_manager()

    class Meta:
        verbose_name = "file"
        constraints = [models.UniqueConstraint(fields=["repository", "digest"], name="one_row_per_result")]
        indexes = [
            models.Index(fields=["repository", "path"]),
            models.Index(fields=["repository", "path"], condition=models.Q(role="lookalike"), name="lookalikes"),
        ]

    def __str__(self) -> str:
        return self.path


class ScanFile(models.Model):
    scan = models.ForeignKey(Scan, models.CASCADE, related_name="links", db_index=False)
    info = models.ForeignKey(TestInfo, models.CASCADE, related_name="links")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scan", "info"], name="one_link_per_file")]

    def __str__(self) -> str:
        return f"File {self.info_id} in scan {self.scan_id}"


class Signal(models.Model):
    info = models.ForeignKey(TestInfo, models.CASCADE, related_name="signals")
    position = models.PositiveSmallIntegerField()
    text = models.TextField()
    line = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.text


def _blame_of_outer_test(scan: Scan | models.OuterRef) -> models.QuerySet[Blame]:
    return Blame.objects.filter(scan=scan, test=models.OuterRef("pk"))


def _if_unreachable(value: models.QuerySet[Any, Any]) -> models.Case:
    """Spares the other tests the subquery."""
    return models.Case(models.When(status="unreachable", then=models.Subquery(value)))


def _of_dismissal(scan: Scan | models.OuterRef, field: str, config_field: str) -> models.Case:
    """An admin's goes before that of testcensus.toml."""
    dismissal = Dismissal.objects.of_outer_finding(
        models.OuterRef("finding__info__repository"), via="finding__"
    ).values(field)
    of_config = NullIf(f"finding__{config_field}", models.Value(""), output_field=models.TextField())
    value = Coalesce(models.Subquery(dismissal), of_config, output_field=models.TextField())
    return _if_unreachable(_blame_of_outer_test(scan).values(value=value))


def _status_once_dismissed(scan: Scan | models.OuterRef) -> models.Case:
    """A false alarm gives a test back the status that it had before the finding."""
    dismissed = _of_dismissal(scan, "test_status", "config_status")
    return models.Case(
        models.When(Exact(dismissed, "active"), then=KT("stopped_by__status")),
        default=dismissed,
        output_field=models.CharField(),
    )


class TestQuerySet(models.QuerySet["Test"]):
    def counted_in(self, scan: Scan) -> Self:
        """The scan's tests under curation, with `shown_framework` and `shown_status`."""
        return self.filter(_keeps_its_tests(scan, "info__")).as_shown_in(scan)

    def counted_in_each(self, scan_ids: Iterable[int]) -> Self:
        """The same for many scans: a row for each test and scan, with `scan_id`."""
        kept = self.filter(info__links__scan__in=scan_ids, info__excluded=False, info__curated_role__in=["", "test"])
        return kept.annotate(scan_id=models.F("info__links__scan")).as_shown_in(models.OuterRef("scan_id"))

    def as_shown_in(self, scan: Scan | models.OuterRef) -> Self:
        """For tests that are known to be the scan's."""
        return self.annotate(
            shown_framework=_curated_or("info__curated_framework", "framework"),
            shown_status=Coalesce(_status_once_dismissed(scan), "status", output_field=models.CharField()),
        )

    def with_findings(self, scan: Scan) -> Self:
        """Adds `finding_id` and `dismissal_reason`, each None where there is none."""
        return self.annotate(
            finding_id=_if_unreachable(_blame_of_outer_test(scan).values("finding")),
            dismissal_reason=_of_dismissal(scan, "reason", "config_reason"),
        )


class Test(models.Model):
    info = models.ForeignKey(TestInfo, models.CASCADE, related_name="tests")
    # The enclosing names joined by SUITE_SEPARATOR, so that a search needs no JSON operator.
    suite = models.TextField(blank=True)
    name = models.TextField()
    framework = models.CharField(max_length=20)
    status = models.CharField(max_length=12)
    parameterized = models.BooleanField()
    inherited = models.BooleanField()
    # Empty when the test is written in its own file.
    declared_path = models.TextField(blank=True)
    line = models.PositiveIntegerField()
    reason = models.TextField(blank=True)
    display_name = models.TextField(blank=True)
    tags = models.JSONField(default=list)
    traits = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=16, blank=True)
    # For an unreachable test: the fields of `detector.report.Stop`.
    stopped_by = models.JSONField(null=True)

    SUITE_SEPARATOR = SUITE_SEPARATOR

    objects = TestQuerySet.as_manager()

    class Meta:
        # For the admin's filters. Of an expression, so that SQLite never starts a scan's own query from them.
        indexes = [models.Index(Lower(name), "id", name=f"tests_by_{name}") for name in ("framework", "status")]

    def __str__(self) -> str:
        return self.name

    @property
    def suite_names(self) -> list[str]:
        return self.suite.split(self.SUITE_SEPARATOR) if self.suite else []


_OF_A_COUNTED_TEST = models.Q(test__info__excluded=False, test__info__curated_role__in=["", "test"])


def _blames_of_outer_finding(scan: Scan) -> models.QuerySet[Blame]:
    return Blame.objects.filter(scan=scan, finding=models.OuterRef("pk"))


def _count_of(blames: models.QuerySet[Blame]) -> Coalesce:
    return Coalesce(models.Subquery(blames.values("finding").annotate(rows=models.Count("pk")).values("rows")), 0)


class FindingQuerySet(models.QuerySet["Finding"]):
    def shown_in(self, scan: Scan) -> Self:
        """The findings that overrides leave, dismissed ones too, with `dismissal_id` and two counts of tests.

        `stopped_tests` have the status unreachable because of it. `other_tests` have no row, or else they do run.
        `dismissal_id` is IN_CONFIG for one that only testcensus.toml dismisses.
        """
        # It outlasts an override of its file while tests of other files need it as their reason.
        is_needed = models.Exists(_blames_of_outer_finding(scan).filter(_OF_A_COUNTED_TEST))
        is_kept = models.Q(info__excluded=False, info__curated_role__in=["", "test"]) | is_needed
        return self.filter(is_kept, info__repository=scan.repository_id, info__links__scan=scan).as_shown_in(scan)

    def as_shown_in(self, scan: Scan) -> Self:
        """For findings that are known to be the scan's."""
        blames = _blames_of_outer_finding(scan)
        return self.annotate(
            dismissal_id=Coalesce(
                models.Subquery(Dismissal.objects.of_outer_finding(scan.repository_id).values("pk")),
                models.Case(models.When(~models.Q(config_status=""), then=IN_CONFIG)),
                output_field=models.BigIntegerField(),
            ),
            stopped_tests=_count_of(blames.filter(_OF_A_COUNTED_TEST)),
            other_tests=Greatest(models.F("affected_tests") - _count_of(blames), 0, output_field=models.IntegerField()),
        )

    def counted_in(self, scan: Scan) -> Self:
        return self.shown_in(scan).filter(models.Q(dismissal_id__isnull=True))


class Finding(models.Model):
    info = models.ForeignKey(TestInfo, models.CASCADE, related_name="findings")
    rule = models.CharField(max_length=50)
    line = models.PositiveIntegerField()
    subject = models.TextField(blank=True)
    message = models.TextField()
    fix = models.TextField()
    affected_tests = models.PositiveIntegerField()
    # If the scanned testcensus.toml dismisses it: what its tests count as, and why.
    config_status = models.CharField(max_length=12, blank=True, default="", db_default="")
    config_reason = models.TextField(blank=True, default="", db_default="")

    objects = FindingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.rule}: {self.subject}"

    @property
    def config_dismissal(self) -> ConfigDismissal | None:
        return ConfigDismissal(self.config_status, self.config_reason) if self.config_status else None
