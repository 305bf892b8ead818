"""Each kind of fault: where it applies, and how the work that it hits may end."""

from collections.abc import Callable
from dataclasses import dataclass

from drills.faults import injections
from drills.faults.aiming import FETCHING, READING, SAVING, STAGES, Target
from drills.faults.site import POSTGRES, SETUPS


@dataclass(frozen=True)
class Fault:
    name: str
    inject: Callable[[Target], str]
    # The codes that name it. With none, the work must end as if undisturbed.
    causes: tuple[str, ...] = ()
    stages: tuple[str, ...] = STAGES
    setups: tuple[str, ...] = SETUPS
    # Whether a reader may get an error meanwhile. A wrong answer is never allowed.
    stops_pages: bool = False
    needs_disks: bool = False
    needs_git: bool = False
    deletes: bool = False


_DISK_FULL = ("server-disk-full",)
_HOST_SILENT = ("clone-too-slow", "git-unreachable")

FAULTS = {
    fault.name: fault
    for fault in (
        Fault("kill-engine", injections.kill_engine, stages=(READING, SAVING)),
        Fault("kill-engine-always", injections.kill_engine_at_every_attempt, ("server-engine-crashed",), (READING,)),
        Fault("kill-parser", injections.kill_parser, stages=(READING,)),
        Fault("kill-git", injections.kill_git, stages=(FETCHING, READING), needs_git=True),
        Fault("kill-worker-process", injections.kill_worker_process),
        Fault("kill-worker", injections.kill_worker),
        Fault("kill-server", injections.kill_server, stops_pages=True),
        Fault("restart-redis", injections.restart_redis, setups=(POSTGRES,)),
        Fault("flush-redis", injections.flush_redis, setups=(POSTGRES,)),
        Fault("restart-postgres", injections.restart_postgres, setups=(POSTGRES,), stops_pages=True),
        Fault("restart-bucket", injections.restart_bucket, ("server-storage-down",), (READING,), (POSTGRES,)),
        Fault("repeat-message", injections.repeat_message),
        Fault("fill-data-disk", injections.fill_data_disk, _DISK_FULL, stops_pages=True, needs_disks=True),
        Fault(
            "fill-database-disk",
            injections.fill_database_disk,
            _DISK_FULL,
            setups=(POSTGRES,),
            stops_pages=True,
            needs_disks=True,
        ),
        Fault("hang-git-host", injections.hang_git_host, _HOST_SILENT, (FETCHING,)),
        Fault("cut-git-once", injections.cut_git_connection, stages=(FETCHING,)),
        Fault("cut-git-always", injections.cut_every_git_connection, ("git-interrupted",), (FETCHING,)),
        Fault("delete-repository", injections.delete_repository, deletes=True),
        Fault("delete-bucket-down", injections.delete_during_bucket_outage, (), (SAVING,), (POSTGRES,), deletes=True),
    )
}
