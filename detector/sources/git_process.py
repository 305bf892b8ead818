"""The one place that starts git: always with a clean environment, and with nothing that runs a repository's code."""

import errno
import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

from detector.errors import InputError

MINIMUM_VERSION = (2, 37)  # for http.curloptResolve

KILLED = "git-killed"

_MAX_OUTPUT_BYTES = 256 * 1024 * 1024
_ERROR_TAIL_BYTES = 256 * 1024
_INHERITED = ("PATH", "TMPDIR", "GIT_EXEC_PATH", "LD_LIBRARY_PATH")
_CONFIG_LOCATIONS = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")
_ENVIRONMENT = {
    "LC_ALL": "C",
    "HOME": os.devnull,  # or curl would send the passwords in ~/.netrc
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
}
_CONFIG = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "credential.helper": "",
    "maintenance.auto": "false",
}
# An index-pack that fails in any other way says why first.
_HELPER_KILLED = re.compile(r"^error: .* died of signal (9|15)$|\Afatal: .*invalid index-pack output\Z", re.MULTILINE)
# Not what the host says, nor a header in git's trace.
_DISK_FULL = re.compile(
    r"^(?!remote:|fatal: remote error|<=).*(No space left on device|Disk quota exceeded|Out of diskspace)", re.MULTILINE
)


class Outcome(NamedTuple):
    succeeded: bool
    output: str
    errors: str


def run_git(
    git_dir: Path,
    *arguments: str,
    config: Mapping[str, str] | None = None,
    environment: Mapping[str, str] | None = None,
    watch: Callable[[], None] | None = None,
) -> Outcome:
    """`watch` is called each second. If it raises, git and its children are stopped.

    A kill or a full disk raises, since callers take a failed outcome for an answer about the repository.
    """
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = _start(git_dir, arguments, config or {}, environment or {}, subprocess.DEVNULL, output, errors)
        try:
            with _tied_to_this_process(process) if watch else nullcontext():
                while not _has_ended(process) and _size(output) + _size(errors) < _MAX_OUTPUT_BYTES:
                    if watch:
                        watch()
            was_killed = process.returncode in (-signal.SIGKILL, -signal.SIGTERM)
        finally:
            _stop(process)
        output.seek(0)
        errors.seek(max(0, _size(errors) - _ERROR_TAIL_BYTES))
        printed, complaints = (file.read().decode(errors="replace").strip() for file in (output, errors))
    if process.returncode and _DISK_FULL.search(complaints):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(git_dir))
    if was_killed or (process.returncode and _HELPER_KILLED.search(complaints)):
        raise InputError(KILLED, "Git was killed before it was done, perhaps for want of memory.", "Try again.")
    return Outcome(process.returncode == 0, printed, complaints)


def start_git(git_dir: Path, *arguments: str) -> "subprocess.Popen[bytes]":
    """A git to talk to through pipes. It ends when its input is closed."""
    return _start(git_dir, arguments, {}, {}, subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL)


def machine_http_config(url: str) -> dict[str, str]:
    """The `http.*` settings that this machine's own git configuration has for a URL."""
    environment = {name: os.environ[name] for name in _CONFIG_LOCATIONS if name in os.environ}
    printed = _output_of(["config", "--null", "--get-urlmatch", "http", url], environment)
    return {key: value for key, _, value in (item.partition("\n") for item in printed.split("\0") if item)}


@cache
def _check_version() -> None:
    version = re.search(r"(\d+)\.(\d+)", _output_of(["--version"], {}))
    if not version or (int(version[1]), int(version[2])) < MINIMUM_VERSION:
        raise _git_needed("The installed git is too old.")


def _output_of(arguments: Sequence[str], environment: dict[str, str]) -> str:
    try:
        done = subprocess.run(["git", *arguments], env=_inherited() | environment, cwd="/", capture_output=True)
    except FileNotFoundError:
        raise _git_needed("Git is not installed.") from None
    return done.stdout.decode(errors="replace")


def _start(
    git_dir: Path,
    arguments: Sequence[str],
    config: Mapping[str, str],
    environment: Mapping[str, str],
    stdin: int,
    stdout: int | IO[bytes],
    stderr: int | IO[bytes],
) -> "subprocess.Popen[bytes]":
    _check_version()
    # Settings travel in the environment, since other users of the machine can read arguments.
    settings = {**_CONFIG, **config}
    variables = {**_inherited(), **_ENVIRONMENT, **environment, "GIT_CONFIG_COUNT": str(len(settings))}
    for index, (key, value) in enumerate(settings.items()):
        variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    command = ["git", f"--git-dir={git_dir.absolute()}", *arguments]
    return subprocess.Popen(command, env=variables, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True)


def _inherited() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}


@contextmanager
def _tied_to_this_process(git: "subprocess.Popen[bytes]") -> Iterator[None]:
    """A killed worker must not leave a clone running. Its death closes the pipe that this shell reads."""
    command = ["/bin/sh", "-c", 'read -r line; kill -s KILL -- "-$0"', str(git.pid)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True) as guard:
        try:
            yield
        finally:
            guard.kill()


def _has_ended(process: "subprocess.Popen[bytes]") -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(timeout=1)
    return process.returncode is not None


def _stop(process: "subprocess.Popen[bytes]") -> None:
    if process.returncode != 0:  # One that has failed may have left its children.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _git_needed(cause: str) -> InputError:
    return InputError("git-needed", cause, "Install git {}.{} or later, or scan an archive.".format(*MINIMUM_VERSION))
