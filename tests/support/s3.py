"""A real S3-compatible server, MinIO, that reaches nothing beyond loopback."""

import os
import secrets
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

import boto3
from botocore.config import Config

from tests.support.services import free_port, require, running_server

_KEEPS_TO_ITSELF = {"MINIO_UPDATE": "off", "MINIO_CALLHOME_ENABLE": "off", "MINIO_BROWSER": "off"}
# Little memory and no background work, since the drills share their cores with it.
_IS_SMALL = {"MINIO_CI_CD": "on", "MINIO_SCANNER_SPEED": "slowest", "MINIO_API_ODIRECT": "off"}


class S3Server:
    """It keeps its port and its files from one start to the next."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.access_key, self.secret_key = secrets.token_hex(10), secrets.token_hex(20)
        self.client = boto3.Session(self.access_key, self.secret_key, region_name="us-east-1").client(
            "s3", endpoint_url=self.url, config=Config(proxies={}, defaults_mode="legacy")
        )
        self._running = ExitStack()

    def start(self):
        command = [require("minio"), "server", "data", "--quiet", "--certs-dir", "certs"]
        command += ["--address", f"127.0.0.1:{self.port}", "--console-address", f"127.0.0.1:{free_port()}"]
        keys = {"MINIO_ROOT_USER": self.access_key, "MINIO_ROOT_PASSWORD": self.secret_key}
        environment = {"PATH": os.environ["PATH"], "HOME": self.folder} | keys | _KEEPS_TO_ITSELF | _IS_SMALL
        self._running.enter_context(running_server(command, self._ask_if_ready, cwd=self.folder, env=environment))

    def stop(self):
        self._running.close()

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def new_bucket(self):
        name = f"census-{secrets.token_hex(4)}"
        self.client.create_bucket(Bucket=name)
        return Bucket(self, name)

    def _ask_if_ready(self):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as server:
            server.request("GET", "/minio/health/cluster")
            if server.getresponse().status != 200:
                raise ConnectionError


@dataclass
class Bucket:
    server: S3Server
    name: str

    @property
    def settings(self):
        """The variables that make an installation use it."""
        return {
            "TESTCENSUS_BUCKET_URL": f"{self.server.url}/{self.name}",
            "TESTCENSUS_BUCKET_ACCESS_KEY": self.server.access_key,
            "TESTCENSUS_BUCKET_SECRET_KEY": self.server.secret_key,
            "TESTCENSUS_SECRET_KEY": "the secret key that all machines share",
            "TESTCENSUS_ENCRYPTION_KEY": "the encryption key that all machines share",
            "no_proxy": "127.0.0.1",
        }

    def sizes(self):
        """Of its files, by name."""
        pages = self.server.client.get_paginator("list_objects_v2").paginate(Bucket=self.name)
        return {each["Key"]: each["Size"] for page in pages for each in page.get("Contents", ())}


@contextmanager
def running_s3():
    with tempfile.TemporaryDirectory(prefix="testcensus-s3-") as folder:
        server = S3Server(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
