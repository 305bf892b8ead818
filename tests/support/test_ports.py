import socket
import subprocess
import sys
from contextlib import ExitStack

from tests.support.ports import BLOCK_SIZE, free_port
from tests.system.installation import ROOT

MORE_THAN_A_BLOCK = BLOCK_SIZE + 5
HOLD_PORTS = f"""
import sys
from tests.support.ports import free_port
print(*(free_port() for _ in range({MORE_THAN_A_BLOCK})), flush=True)
sys.stdin.read()
"""


def test_the_system_gives_a_reserved_port_to_no_one_else():
    reserved = {free_port() for _ in range(MORE_THAN_A_BLOCK)}
    for _ in range(3000):
        with socket.create_server(("127.0.0.1", 0)) as other:
            assert other.getsockname()[1] not in reserved


def test_processes_that_run_together_share_no_port():
    ports = [free_port() for _ in range(MORE_THAN_A_BLOCK)]
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, "-c", HOLD_PORTS]
        for process in [stack.enter_context(subprocess.Popen(command, cwd=ROOT, **pipes)) for _ in range(3)]:
            ports += map(int, process.stdout.readline().split())
    assert len(set(ports)) == 4 * MORE_THAN_A_BLOCK


def test_a_port_that_another_program_listens_on_is_passed_over(monkeypatch):
    idle, busy = free_port(), free_port()
    monkeypatch.setattr("tests.support.ports._unused", [idle, busy])
    with socket.create_server(("127.0.0.1", busy)):
        assert free_port() == idle
