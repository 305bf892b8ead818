"""Git's own smart HTTP backend, served on loopback."""

import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from tests.support.git_repos import git_environment


class GitHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(ConnectionError):
            reply = self.server.intercept(self) if self.server.intercept else None
            self.send_reply(*(reply or self.ask_git()))

    do_POST = do_GET

    def ask_git(self):
        url = urlsplit(self.path)
        environment = git_environment() | {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": unquote(url.path),
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "HTTP_GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        output = subprocess.run(["git", "http-backend"], env=environment, input=request, capture_output=True).stdout
        head, _, body = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return int(headers.pop("Status", "200")[:3]), headers, body

    def send_reply(self, status, headers, body):
        self.send_head(status, headers, len(body))
        self.wfile.write(body)

    def send_head(self, status, headers, length):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(length)}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serve_git(root, intercept=None, certificate=None):
    """Yields the base URL: the repository `root/shop` is at `{base}/shop`. Its host is 127.0.0.1.

    `intercept(request)` may answer in git's place with (status, headers, body).
    `certificate` is a PEM file with a key and a certificate, and turns on https.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), GitHandler) as server:
        server.root, server.intercept = root, intercept
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        try:
            yield f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()
