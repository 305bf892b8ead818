from django.db import models

from dashboard.repositories.models import Repository
from dashboard.scans.models.scan import Scan


class Derived(models.Model):
    """Something that was worked out from other rows and would take long to work out again. Any may be deleted."""

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="+", db_index=False)
    # None for what is about the repository as a whole.
    scan = models.ForeignKey(Scan, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=100)
    # A digest of all that it depends on.
    version = models.CharField(max_length=32)
    compressed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["repository", "name"], name="one_version_per_name")]
        indexes = [models.Index(fields=["version"])]

    def __str__(self) -> str:
        return self.name
