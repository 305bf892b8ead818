"""Makes a download with nothing worked out for it, in a fork of a process that has shown no page."""

import ctypes
import os
import pickle
import traceback
import tracemalloc
from contextlib import suppress
from pathlib import Path

from django.db import connection

from dashboard.scans import derived
from dashboard.scans.models import Derived
from drills.scale.probe import Sample, client_of, request


def download(url: str, role: str, traced: bool) -> tuple[Sample, int]:
    """With the bytes that it adds at its peak.

    Resident memory includes the buffers of SQLite and of the database's driver. `traced` counts only Python's
    objects, but exactly.
    """
    client_of(role)
    Derived.objects.all().delete()
    derived.forget_all()
    connection.close()
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writer, pickle.dumps((_traced if traced else _resident)(url, role)))
            connection.close()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as answer:
        packed = answer.read()
    os.waitpid(child, 0)
    if not packed:
        raise RuntimeError(f"The download of {url} broke off.")
    measured: tuple[Sample, int] = pickle.loads(packed)
    return measured


def _traced(url: str, role: str) -> tuple[Sample, int]:
    tracemalloc.start()
    return request(url, role), tracemalloc.get_traced_memory()[1]


def _resident(url: str, role: str) -> tuple[Sample, int]:
    with suppress(AttributeError):  # Only glibc has it.
        ctypes.CDLL(None).malloc_trim(0)  # Or the request would reuse freed memory that still counts as resident.
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = _kilobytes("VmRSS")
    return request(url, role), (_kilobytes("VmHWM") - before) * 1024


def _kilobytes(name: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name))
