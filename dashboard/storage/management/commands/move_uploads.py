from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import pluralize

from dashboard.backup.management.refusals import in_one_line
from dashboard.storage import moving


class Command(BaseCommand):
    help = "Moves the uploads of the data folder into the bucket. It can be stopped and run again."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with in_one_line("What was not moved is still in the data folder."):
            count = moving.move_all()
        self.stdout.write(f"Moved {count:,} upload{pluralize(count)} into the bucket.")
