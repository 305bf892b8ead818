"""A real sshd on loopback that serves git and nothing else."""

import os
import pwd
import shlex
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.ports import free_port
from tests.support.services import require, wait_for


def make_key(path, *options):
    """By ssh-keygen; Ed25519 with no passphrase unless `options` say otherwise. Returns both halves as text."""
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", *options, "-f", path], check=True)
    return Path(path).read_text(), Path(f"{path}.pub").read_text().strip()


def fingerprint_of(public_key):
    listing = subprocess.run(["ssh-keygen", "-lf", "-"], input=public_key, capture_output=True, text=True, check=True)
    return listing.stdout.split()[1]


class SshServer:
    """The repository `root/shop` is at `url("shop")`."""

    def __init__(self, root, folder):
        self.root, self.folder, self.port = root, folder, free_port()
        self.user = pwd.getpwuid(os.geteuid()).pw_name
        self.process = None
        self.authorize()

    def url(self, name):
        return f"ssh://{self.user}@127.0.0.1:{self.port}{self.root / name}"

    def authorize(self, *public_keys):
        (self.folder / "authorized_keys").write_text("".join(f"{key}\n" for key in public_keys))

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        """With new host keys each time."""
        self.stop()
        keys = Path(tempfile.mkdtemp(dir=self.folder))
        self.host_key = make_key(keys / "ed25519")[1]
        self.second_host_key = make_key(keys / "ecdsa", "-t", "ecdsa")[1]
        git = shlex.quote(shutil.which("git"))
        (self.folder / "config").write_text(f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey {keys}/ed25519
            HostKey {keys}/ecdsa
            AuthorizedKeysFile {self.folder}/authorized_keys
            AuthenticationMethods publickey
            StrictModes no
            PidFile none
            LogLevel VERBOSE
            DisableForwarding yes
            PermitTTY no
            PermitUserRC no
            SetEnv HOME={self.root}
            ForceCommand cd {self.root} && exec {git} shell -c "$SSH_ORIGINAL_COMMAND"
        """)
        if os.geteuid() == 0:  # Debian's service makes this at boot, and an sshd of root's does not start without it.
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
        command = [require("sshd"), "-D", "-f", self.folder / "config", "-E", self.folder / "log"]
        # Newer versions shut out an address that fails to sign in a few times. Older ones lack the option.
        lenient = [*command, "-o", "PerSourcePenalties=no"]
        knows_it = subprocess.run([*lenient, "-t"], capture_output=True).returncode == 0
        (self.folder / "log").write_text("")
        self.process = subprocess.Popen(lenient if knows_it else command)
        wait_for(self._answers, "sshd")

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.log
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
            return True


@contextmanager
def serve_ssh(root):
    with tempfile.TemporaryDirectory(prefix="testcensus-sshd-") as folder:
        server = SshServer(root, Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
