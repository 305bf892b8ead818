from django.contrib.auth.models import User
from django.db import models

from dashboard.scans.models import Scan


class IdempotencyKey(models.Model):
    """Made in one transaction with its scan, so that of two requests with one key only one gets to make a scan."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    # Of the fields and the archive, to tell a repeated request from another one with the same key.
    digest = models.CharField(max_length=64)
    scan = models.OneToOneField(Scan, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_scan_per_key")]

    def __str__(self) -> str:
        return f"The key of scan {self.scan_id}"


class MainlinePush(models.Model):
    """A push of the default branch."""

    scan = models.OneToOneField(Scan, models.CASCADE, primary_key=True, related_name="+")
    # The nearest commits before it, with spaces between them. Dates alone cannot put commits in order.
    ancestors = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"The push of scan {self.scan_id}"


class BaseRescan(models.Model):
    """Marks a scan of a base's files under a push's conventions. It does not stand for the commit that it holds."""

    scan = models.OneToOneField(Scan, models.CASCADE, primary_key=True, related_name="base_rescan")
    push = models.ForeignKey(Scan, models.SET_NULL, null=True, related_name="+")
    base = models.ForeignKey(Scan, models.SET_NULL, null=True, related_name="+")
    # JSON, but as text: PostgreSQL's own type refuses a NUL.
    conventions = models.TextField()

    def __str__(self) -> str:
        return f"Scan {self.scan_id}, as base of scan {self.push_id}"
