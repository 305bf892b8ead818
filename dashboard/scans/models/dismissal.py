"""An admin's word that a finding needs no fix. It is read at query time, so it holds in every scan at once."""

import json
from hashlib import blake2b
from typing import Any, NamedTuple, Self

from django.contrib.auth.models import User
from django.db import models, transaction

from dashboard.repositories.models import Repository
from detector.config import FILE_NAME

# The `dismissal_id` of a finding that only its scan's testcensus.toml dismisses. No row has it.
IN_CONFIG = -1


class ConfigDismissal(NamedTuple):
    """Stands in for a Dismissal where the scanned testcensus.toml has the say."""

    test_status: str
    reason: str
    author: None = None
    date: None = None
    by: str = FILE_NAME


class DismissalQuerySet(models.QuerySet["Dismissal"]):
    def of_outer_finding(self, repository_id: int | models.OuterRef, via: str = "") -> Self:
        """For a subquery. `via` leads from the outer row to its finding."""
        fields = {"rule": "rule", "path": "info__path", "subject": "subject"}
        same = {own: models.OuterRef(via + other) for own, other in fields.items()}
        return self.filter(repository=repository_id, **same)


class Dismissal(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", "False alarm: the tests do run, and count as active"
        SKIPPED = "skipped", "On purpose: the tests are not meant to run, and count as skipped"

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="dismissals", db_index=False)
    # These three name the finding, whatever its line.
    rule = models.CharField(max_length=50)
    path = models.TextField()
    subject = models.TextField(blank=True)
    # Of those three, since PostgreSQL indexes no long text.
    digest = models.CharField(max_length=32, editable=False)
    test_status = models.CharField(
        "its tests",
        max_length=12,
        choices=Status,
        default=Status.ACTIVE,
        help_text="Applies to the tests that the finding marks as never run.",
    )
    reason = models.TextField(help_text="Shown with the finding to everyone who can see the repository.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")
    date = models.DateTimeField(auto_now=True, db_index=True)

    by = "admin"

    objects = DismissalQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["repository", "digest"], name="one_dismissal_per_finding")]
        indexes = [models.Index(fields=["repository", "path"])]

    def __str__(self) -> str:
        return f"{self.rule}: {self.subject or self.path}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.digest = blake2b(json.dumps([self.rule, self.path, self.subject]).encode(), digest_size=16).hexdigest()
        with transaction.atomic():  # Together with the receiver that outdates the tallies.
            super().save(*args, **kwargs)

    def get_additional_data(self) -> dict[str, str]:
        """Kept in the audit log, which outlives the repository."""
        return {"repository": self.repository.name}
