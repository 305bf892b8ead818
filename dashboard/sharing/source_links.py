"""Links to a scan's files on their code host, at the scanned commit."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import quote

from dashboard.scans.models import Scan
from dashboard.sharing.hosts import PUBLIC_SERVERS, Server
from dashboard.sharing.models import CodeHost
from dashboard.sharing.remotes import Remote, parse_remote

_COMMIT = re.compile(r"[0-9a-fA-F]{7,64}")
# What a stored path has in place of bytes that are not text.
_STAND_IN = re.compile("[\ufffd\ud800-\udfff]")


@dataclass(frozen=True)
class SourceLinks:
    server: Server
    repository_url: str
    commit: str

    def to(self, path: str, line: int | None = None) -> str:
        """Empty for a path that the host cannot have under that name."""
        path = path.removesuffix("/")
        if _STAND_IN.search(path) or {"", ".", ".."} & set(path.split("/")):
            return ""
        kind = self.server.kind
        page = kind.file_page.format(commit=self.commit, path=quote(path))
        return f"{self.repository_url}/{page}{kind.line_anchor.format(line=line) if line else ''}"


def remote_of(scan: Scan) -> Remote | None:
    return parse_remote(scan.git_url or scan.source_url)


def source_links(scan: Scan) -> SourceLinks | None:
    """None where no link can be right: with no commit, no remote, or a host of unknown kind. One query at most."""
    return _links(scan.repository_id, remote_of(scan), scan.commit)


def source_links_by_scan(scans: Iterable[Scan]) -> dict[int, SourceLinks | None]:
    """The same for many, in one query."""
    listed = list(scans)
    hosts = CodeHost.objects.filter(repository__in=[scan.repository_id for scan in listed])
    servers = {(each.repository_id, each.host): each.server for each in hosts}
    return {
        scan.pk: _links(scan.repository_id, remote_of(scan), scan.commit, lambda *key: servers.get(key))
        for scan in listed
    }


def commit_url(repository_id: int, git_url: str, commit: str) -> str:
    """Empty where no link can be right."""
    links = _links(repository_id, parse_remote(git_url), commit)
    return f"{links.repository_url}/{links.server.kind.commit_page}/{commit}" if links else ""


def _links(
    repository_id: int, remote: Remote | None, commit: str, chosen: Callable[[int, str], Server | None] | None = None
) -> SourceLinks | None:
    if not (remote and _COMMIT.fullmatch(commit)):
        return None
    server = PUBLIC_SERVERS.get(remote.host) or (chosen or _chosen_server)(repository_id, remote.host)
    if server and (repository_url := server.repository_url(remote)):
        return SourceLinks(server, repository_url, commit)
    return None


def _chosen_server(repository_id: int, host: str) -> Server | None:
    chosen = CodeHost.objects.filter(repository=repository_id, host=host).first()
    return chosen.server if chosen else None
