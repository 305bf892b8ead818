from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from dashboard.server import PART_NAMES, health, lanes, pulse


class Command(BaseCommand):
    help = "Exit with status 0 if that part of the server is working on this machine, else with 1."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("part", choices=PART_NAMES)
        parser.add_argument("--port", type=int, default=8000, help="The web server's port (default: %(default)s).")

    def handle(self, *args: Any, part: str, port: int, **options: Any) -> None:
        if part == "web" and not health.answers("127.0.0.1", port):
            raise CommandError(f"{health.PATH} on port {port} does not answer 200. See the web server's log.")
        if part != "web" and not all(map(pulse.is_fresh, lanes.LANES if part == "worker" else [part])):
            raise CommandError(f"The {part} is not running, or cannot reach the queue. See its log.")
        self.stdout.write("ok")
