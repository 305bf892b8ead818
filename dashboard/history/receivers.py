"""Keeps the points in step with scans and curation."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from dashboard.curation.models import Convention, Override
from dashboard.history.queueing import wake
from dashboard.history.recording import record_scan
from dashboard.repositories.models import Repository
from dashboard.scans.hooks import scan_done
from dashboard.scans.models import Dismissal, Scan


@receiver(scan_done)
def add_point(scan: Scan, **kwargs: Any) -> None:
    record_scan(scan)


@receiver([post_save, post_delete], sender=Override)
@receiver([post_save, post_delete], sender=Dismissal)
def count_points_again(instance: Override | Dismissal, **kwargs: Any) -> None:
    _wake(instance.repository_id)


@receiver([post_save, post_delete], sender=Convention)
def measure_points_again(instance: Convention, **kwargs: Any) -> None:
    _wake(instance.repository_id, needs_plan=True, conventions_changed_at=timezone.now())


@transaction.atomic
def _wake(repository_id: int, **fields: Any) -> None:
    # The repository is locked before its job everywhere, so that no two writers wait for each other.
    Repository.objects.select_for_update(no_key=True).filter(pk=repository_id).first()
    wake(repository_id, **fields)
