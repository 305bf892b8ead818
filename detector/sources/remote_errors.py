"""Git's complaints about a host, turned into a cause and a next step."""

import re
from urllib.parse import urlsplit

from detector.errors import InputError

NOT_FOUND = "git-not-found"
NOT_GIT = "git-not-a-repository"
NEEDS_PASSWORD = "git-needs-password"
FORBIDDEN = "git-forbidden"
UNREACHABLE = "git-unreachable"
INTERRUPTED = "git-interrupted"
FOR_WANT_OF_A_TOKEN = (NEEDS_PASSWORD, FORBIDDEN, NOT_FOUND)

_ADD_TOKEN = "Check the address. If the repository is private, add a token under Settings → Credentials."
_CHECK_TOKEN = "Check the address and what the token may read, or replace it under Settings → Credentials."
_TRY_LATER = "Try again later, or upload an archive."
_COMPLAINT = re.compile(r"^(?:fatal|error): (.*)$", re.MULTILINE)
# In curl's words, and in git's.
_BROKEN_OFF = (
    *("transfer closed", "end of response with", "empty reply", "connection reset", "recv failure", "send failure"),
    *("not closed cleanly", "early eof", "unexpected disconnect", "hung up unexpectedly", "are still expected"),
)
_CREDENTIALS = re.compile(r"[^\s/@']+@")


def needs_password(url: str) -> InputError:
    return InputError(
        NEEDS_PASSWORD, f"{url} needs a password: the repository is private, or does not exist.", _ADD_TOKEN
    )


def token_refused(url: str) -> InputError:
    return InputError(
        "git-token-refused",
        f"{urlsplit(url).netloc} refused the token for {url}: it is wrong, has expired, or needs another user name.",
        "Replace it under Settings → Credentials.",
    )


def token_left_behind(url: str, origin: str, target: str) -> InputError:
    return InputError(
        NEEDS_PASSWORD,
        f"{url} leads to {target}, which may need a password. The token is for {origin} and goes nowhere else.",
        "If the repository has moved, submit its new address with a token for that host.",
    )


def needs_key(url: str) -> InputError:
    return InputError(
        "git-needs-key", f"There is no deploy key for the host of {url}.", "Add one under Settings → Credentials."
    )


def ssh_unreachable(host: str) -> InputError:
    return InputError(
        UNREACHABLE,
        f"{host} could not be reached over SSH.",
        "Check the address and its port. SSH takes no proxy: behind one, use the https address with a token.",
    )


def not_git(url: str) -> InputError:
    return InputError(
        NOT_GIT, f"{url} answers, but is not a git repository.", "Paste the address that you would give to git clone."
    )


def explain(url: str, errors: str, *, with_token: bool = False) -> InputError:
    complaints = _COMPLAINT.findall(errors)
    # Git quotes URLs, whose words must not be taken for its own.
    said = re.sub(r"'https?://[^']*'|https?://\S+", "", " ".join(complaints)).lower()
    host = urlsplit(url).netloc
    next_step = _CHECK_TOKEN if with_token else _ADD_TOKEN

    def mentions(*phrases: str) -> bool:
        return any(phrase in said for phrase in phrases)

    if mentions("proxy", "connect tunnel", "error: 407"):
        return InputError(
            "git-proxy",
            f"The proxy did not connect to {host}.",
            "Ask an administrator to check the server's HTTPS_PROXY and NO_PROXY.",
        )
    if mentions("could not read username", "could not read password", "authentication failed", "error: 401"):
        return token_refused(url) if with_token else needs_password(url)
    if mentions("error: 403"):
        why = "the token may not read it" if with_token else "it may need a password, or block this server"
        return InputError(FORBIDDEN, f"{host} refused access to {url}: {why}.", next_step)
    if mentions("not found", "error: 404", "error: 410"):
        return InputError(NOT_FOUND, f"The repository {url} was not found.", next_step)
    if mentions("is this a git repository", "invalid server response", "bad line length", "invalid content-type"):
        return not_git(url)
    if mentions("certificate", "ca cert", "cafile"):
        return InputError(
            "git-certificate",
            f"The TLS certificate of {host} could not be verified.",
            "If your organisation issued it, ask an administrator to set GIT_SSL_CAINFO to its CA bundle.",
        )
    if mentions("too slow"):
        return InputError(UNREACHABLE, f"{host} stopped answering in the middle of the transfer.", _TRY_LATER)
    if mentions("could not resolve", "failed to connect", "couldn't connect", "timed out"):
        return InputError(
            UNREACHABLE,
            f"{host} could not be reached.",
            "Check the address and try again. If this server needs a proxy, ask an administrator to set HTTPS_PROXY.",
        )
    if mentions(*_BROKEN_OFF) and not mentions("returned error", "remote error", "remote side"):
        return _interrupted(host)
    return _failed(url, complaints)


def explain_ssh(url: str, host: str, errors: str) -> InputError:
    said = errors.lower()
    if re.search(r"permission denied \(|too many authentication failures", said):
        return InputError(
            "git-key-refused",
            f"{host} refused the deploy key.",
            "Add its public half, which is under Settings → Credentials, to the repository's deploy keys on the host.",
        )
    if re.search(
        r"^(ssh: (connect to|could not resolve)|kex_exchange_|connection (timed out|closed|reset))", said, re.M
    ):
        return ssh_unreachable(host)
    if re.search(r"not found|not be found|not exist|not appear to be a git|cannot find|denied|unauthorized", said):
        return InputError(
            NOT_FOUND,
            f"The repository {url} was not found, or the deploy key may not read it.",
            "Check the address, and that the key under Settings → Credentials was added to this very repository.",
        )
    if re.search(r"closed by remote host|^client_loop: |^fetch-pack: unexpected disconnect", said, re.M):
        return _interrupted(host)
    # The first line is ssh's or the host's. Git's own only says that it could not read.
    return _failed(url, errors.splitlines())


def _interrupted(host: str) -> InputError:
    return InputError(INTERRUPTED, f"The connection to {host} broke in the middle of the transfer.", _TRY_LATER)


def _failed(url: str, complaints: list[str]) -> InputError:
    detail = _CREDENTIALS.sub("", complaints[0])[:300].rstrip(".") if complaints else "it gave no reason"
    detail = "".join(filter(str.isprintable, detail))
    return InputError("git-failed", f"Git could not clone {url}: {detail}.", _TRY_LATER)
