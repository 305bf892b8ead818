"""Loopback ports that stay free until their server starts, and while it is down."""

import socket
from contextlib import suppress

# The system gives the ports of its own range to any connection, at any moment. These lie below that range on Linux,
# macOS and gVisor, and above the ports that Chromium refuses.
PORTS = range(10_100, 16_000)
BLOCK_SIZE = 25

_claims = []
_unused = []


def free_port():
    """One that no running test process has been given."""
    while True:
        if not _unused:
            _unused.extend(_claim_block())
        with suppress(OSError), socket.create_server(("127.0.0.1", _unused.pop())) as probe:
            return probe.getsockname()[1]


def _claim_block():
    """The lock is a UDP socket on the block's first port: it hinders no TCP server, and ends with the process."""
    claim = socket.socket(type=socket.SOCK_DGRAM)
    for first in PORTS[::BLOCK_SIZE]:
        with suppress(OSError):
            claim.bind(("127.0.0.1", first))
            _claims.append(claim)
            return range(first, first + BLOCK_SIZE)
    claim.close()
    raise RuntimeError(f"The ports from {PORTS[0]} to {PORTS[-1]} are all taken.")
