"""A real installation, driven from outside as an operator and an API client drive it."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support.archives import zip_bytes
from tests.support.environment import clean_environment
from tests.support.ports import free_port
from tests.support.services import wait_for

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "a long and unusual phrase"
# The web server closes a connection after two idle seconds. A browser would then send its request again; httpx fails.
SHORT_KEEP_ALIVE = httpx.Limits(keepalive_expiry=1)
SHOP = {
    "pom.xml": "<project/>",
    "src/main/java/shop/Cart.java": "package shop; public class Cart {}",
    "src/test/java/shop/CartTest.java": (
        "package shop;\nimport org.junit.Test;\npublic class CartTest { @Test public void isEmpty() {} }"
    ),
    "src/test/java/shop/PriceTest.java": (
        "package shop;\nimport org.junit.jupiter.api.Test;\nclass PriceTest { @Test void rounds() {} }"
    ),
}
SHOP_TESTS = [("isEmpty", "junit4"), ("rounds", "junit5")]


class Installation:
    def __init__(self, folder):
        self.folder = folder
        self.program = Path(sys.executable).with_name("testcensus")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"TESTCENSUS_DATA_DIR": folder / "data"}
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60, limits=SHORT_KEEP_ALIVE)
        self.started = []
        self.start_seconds = 90
        self.log_file = folder / "log"

    def run(self, *arguments):
        return subprocess.run([self.program, *arguments], capture_output=True, text=True, **self._options())

    def start(self, *arguments, **options):
        with self.log_file.open("a") as log:
            options = {"stdout": log, "stderr": log} | self._options() | options
            process = psutil.Popen([self.program, *arguments], **options)
        self.started.append(process)
        return process

    def serve(self, *arguments):
        process = self.start("serve", "--port", str(self.port), *arguments)
        self.wait_until_healthy(process)
        return process

    def wait_until_healthy(self, process):
        def is_healthy():
            assert process.poll() is None, self.log
            with suppress(httpx.TransportError):
                return self.http.get("/healthz").status_code == 200

        wait_for(is_healthy, "/healthz", self.start_seconds)

    def close(self):
        self.http.close()
        running = [process for process in self.started if process.poll() is None]
        for process in running:
            process.terminate()
        psutil.wait_procs(running, timeout=30)
        if self.started:
            print(self.log)  # pytest shows it when the test fails.

    @property
    def log(self):
        return self.log_file.read_text()

    def create_first_admin(self):
        """Follows the link in the log, which signs the client in."""
        link = wait_for(lambda: re.search(r"http\S+?(/accounts/first-admin/\S+)", self.log), "the first-admin link")
        response = self.post_form(link[1], username="ada", password1=PASSWORD, password2=PASSWORD)
        assert response.status_code == 302, response.text
        return link[0]

    def post_form(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.http.get(path)
        return self.http.post(path, data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"], **fields})

    def use_api_token(self):
        done = self.run("manage", "create_token", "ada")
        assert done.returncode == 0, done.stderr
        self.http.headers["Authorization"] = f"Bearer {done.stdout.strip()}"

    def submit(self, git_url=None):
        source = {"git_url": (None, git_url)} if git_url else {"archive": ("shop.zip", zip_bytes(SHOP))}
        response = self.http.post("/api/v1/scans", data={"repository": "shop"}, files=source)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def finished_report(self, scan_id):
        def outcome():
            scan = self.http.get(f"/api/v1/scans/{scan_id}").json()
            return scan["status"] not in ("queued", "running") and scan

        scan = wait_for(outcome, "the scan")
        assert scan["status"] == "done", scan
        return self.http.get(f"/api/v1/scans/{scan_id}/report").json()

    def tests_found(self, scan_id):
        return [(test["name"], test["framework"]) for test in self.finished_report(scan_id)["tests"]]

    def _options(self):
        return {"cwd": self.folder, "env": clean_environment(**self.settings)}


def alive(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(is_alive, processes))
