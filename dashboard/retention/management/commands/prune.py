from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import timezone

from dashboard.repositories.models import Repository
from dashboard.retention.caches import prune_caches
from dashboard.retention.pruning import Pruned, foresee, prune_repository
from dashboard.scans.deleting import Pace
from dashboard.storage.errors import StorageError


class Command(BaseCommand):
    help = "Deletes the scans, archives, mirrors and caches that are past their periods. History stays."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Say what would go, and delete nothing.")

    def handle(self, *args: Any, dry_run: bool, verbosity: int, **options: Any) -> None:
        now, pace, whole = timezone.now(), Pace(), Pruned()
        for pk in list(Repository.objects.order_by("team__name", "name").values_list("pk", flat=True)):
            # Read at its turn, since its current scan may have changed.
            if (repository := Repository.objects.select_related("team").filter(pk=pk).first()) is None:
                continue
            try:
                pruned = foresee(repository, now) if dry_run else prune_repository(repository, now, pace)
            except StorageError as error:
                raise CommandError(str(error)) from None
            whole.scan_ids += pruned.scan_ids
            whole.archive_sizes += pruned.archive_sizes
            name = f"{repository.team}/{repository}"
            if pruned.scan_ids or pruned.archive_sizes:
                self.stdout.write(f"{name}: {_described(pruned)}")
            if pruned.scan_ids and verbosity > 1:
                self.stdout.write(f"  scans: {' '.join(map(str, pruned.scan_ids))}")
            if pruned.must_return:
                self.stdout.write(f"{name} is being scanned, so its unused source text stays until the next run.")
        sizes = []
        for folder, size in prune_caches(now, dry_run=dry_run):
            self.stdout.write(f"{folder.parent.name}/{folder.name}: {_size(size)}")
            sizes.append(size)
        summary = f"{_described(whole)}, {_counted(sizes, 'cache folder')}"
        self.stdout.write(f"Would prune {summary}. Nothing was deleted." if dry_run else f"Pruned {summary}.")


def _described(pruned: Pruned) -> str:
    scans = len(pruned.scan_ids)
    return f"{scans:,} scan{pluralize(scans)}, {_counted(pruned.archive_sizes, 'archive')}"


def _counted(sizes: list[int], noun: str) -> str:
    return f"{len(sizes):,} {noun}{pluralize(len(sizes))}" + (f" ({_size(sum(sizes))})" if sizes else "")


def _size(count: int) -> str:
    return filesizeformat(count).replace("\N{NO-BREAK SPACE}", " ")
