"""A real S3-compatible server, MinIO, that reaches nothing beyond loopback."""

import os
import secrets
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

import boto3
import psutil
from botocore.config import Config

from tests.support.ports import free_port
from tests.support.services import Service, require

_KEEPS_TO_ITSELF = {"MINIO_UPDATE": "off", "MINIO_CALLHOME_ENABLE": "off", "MINIO_BROWSER": "off"}
# Little memory and no background work, since the drills share their cores with it.
_IS_SMALL = {"MINIO_CI_CD": "on", "MINIO_SCANNER_SPEED": "slowest", "MINIO_API_ODIRECT": "off"}


class S3Server(Service):
    def __init__(self, folder, log_file=None):
        super().__init__(folder, log_file)
        self.url = f"http://127.0.0.1:{self.port}"
        self.access_key, self.secret_key = secrets.token_hex(10), secrets.token_hex(20)
        self.client = boto3.Session(self.access_key, self.secret_key, region_name="us-east-1").client(
            "s3", endpoint_url=self.url, config=Config(proxies={}, defaults_mode="legacy")
        )

    def new_bucket(self):
        name = f"census-{secrets.token_hex(4)}"
        self.client.create_bucket(Bucket=name)
        return Bucket(self, name)

    def _run(self, **options):
        command = [require("minio"), "server", "data", "--quiet", "--certs-dir", "certs"]
        command += ["--address", f"127.0.0.1:{self.port}", "--console-address", f"127.0.0.1:{free_port()}"]
        keys = {"MINIO_ROOT_USER": self.access_key, "MINIO_ROOT_PASSWORD": self.secret_key}
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder)} | keys | _KEEPS_TO_ITSELF | _IS_SMALL
        return psutil.Popen(command, env=environment, **options)

    def _connect(self):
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

    def put(self, name, content):
        self.server.client.put_object(Bucket=self.name, Key=name, Body=content)

    def sizes(self):
        """Of its files, by name."""
        pages = self.server.client.get_paginator("list_objects_v2").paginate(Bucket=self.name)
        return {each["Key"]: each["Size"] for page in pages for each in page.get("Contents", ())}


@contextmanager
def running_s3():
    with tempfile.TemporaryDirectory(prefix="testcensus-s3-") as folder, S3Server(folder) as server:
        yield server
