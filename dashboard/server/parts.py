"""The three kinds of process that make up a server."""

import socket
from functools import partial

from django.conf import settings

from dashboard.server import health, lanes, listener, pulse
from dashboard.server.supervisor import GRACE_SECONDS, Part

WEB_THREADS = 8


def web(bound: socket.socket) -> Part:
    arguments = (
        "dashboard.wsgi",
        f"--bind=fd://{bound.fileno()}",
        f"--workers={settings.WEB_PROCESSES}",
        f"--threads={WEB_THREADS}",  # A slow upload holds one thread, and no worker timeout cuts it off.
        f"--graceful-timeout={GRACE_SECONDS - 2}",
        "--limit-request-line=8190",
        "--log-level=warning",
        "--no-control-socket",
        "--preload",
    )
    is_ready = partial(health.answers, *listener.local_address(bound))
    return Part("web", "gunicorn", arguments, is_ready, pass_fds=(bound.fileno(),))


def worker() -> list[Part]:
    return [_with_pulse(name, "dashboard.server.celery_lane", name) for name in lanes.LANES]


def scheduler() -> list[Part]:
    return [_with_pulse("scheduler", "celery", "--app=dashboard.celery", "--quiet", "beat")]


def _with_pulse(name: str, module: str, *arguments: str) -> Part:
    pulse.clear(name)  # An earlier run's pulse would pass for this one's.
    return Part(name, module, arguments, partial(pulse.is_fresh, name))
