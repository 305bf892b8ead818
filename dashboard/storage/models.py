from django.db import models
from django.utils import timezone


class Removal(models.Model):
    """A deleted repository whose uploads may still be in the bucket, or may yet arrive there."""

    # The repository's own, which no later one gets.
    id = models.BigIntegerField(primary_key=True)
    deleted_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Uploads of repository {self.pk}"


class Fingerprint(models.Model):
    """A digest of a setting that all machines must share, as the web server last had it."""

    variable = models.CharField(max_length=50, primary_key=True)
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.variable
