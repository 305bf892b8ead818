from typing import Self

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from dashboard.accounts.models import Team


class RepositoryQuerySet(models.QuerySet["Repository"]):
    def visible_to(self, user: User) -> Self:
        """The access rule: every page and route reaches a repository's data through this."""
        present = self.present()
        return present if user.is_superuser else present.filter(team__in=Team.objects.visible_to(user))

    def present(self) -> Self:
        """Without those that are being deleted."""
        return self.filter(deleted_at=None)


class Repository(models.Model):
    team = models.ForeignKey(Team, models.PROTECT, related_name="repositories")
    name = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)
    # The scan that the pages show unless asked for another.
    current_scan = models.ForeignKey("scans.Scan", models.SET_NULL, null=True, editable=False, related_name="+")
    # Goes up with each change of curation. A scan whose own number lags has stale tallies.
    curation_version = models.PositiveIntegerField(default=0, editable=False)
    # Set once it is deleted, while its rows are still being removed.
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = RepositoryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "repositories"
        constraints = [models.UniqueConstraint(fields=["team", "name"], name="one_name_per_team")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("reports:overview", args=[self.pk])

    def accepts_uploads_from(self, user: User) -> bool:
        return Team.objects.accepting_uploads_from(user).filter(pk=self.team_id).exists()
