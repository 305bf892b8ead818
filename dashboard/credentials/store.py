"""Keeps a repository's credentials, and hands the worker the one for a host. The only place that unseals them."""

import unicodedata
from dataclasses import dataclass, field, replace
from typing import Self

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from dashboard.credentials import keys
from dashboard.credentials.models import MAX_ORIGIN_LENGTH, Credential
from dashboard.credentials.vault import UnreadableSecretError, seal, unseal
from dashboard.repositories.models import Repository
from dashboard.scans import failures
from dashboard.server.auditing import on_behalf_of
from detector.errors import InputError
from detector.sources.credentials import DeployKey, Token
from detector.sources.git_address import pasted_sign_in
from detector.sources.hosts import origin_of
from detector.sources.ssh_address import is_ssh

MAX_TOKEN_LENGTH = 4000
# The field of `Secrets` that each refusal is about.
FIELD_AT_FAULT = {
    "bad-token": "token",
    "bad-user-name": "username",
    "bad-private-key": "private_key",
    "bad-host-key": "host_keys",
}


@dataclass(frozen=True)
class Secrets:
    """What someone typed. An empty field leaves what is stored as it is."""

    token: str = field(default="", repr=False)
    username: str = field(default="", repr=False)
    private_key: str = field(default="", repr=False)
    host_keys: str = field(default="", repr=False)

    def with_those_in(self, pasted_url: str) -> Self:
        """A token in its own field wins over one in the URL."""
        username, token = pasted_sign_in(pasted_url)
        token = self.token or token
        return replace(self, token=token, username=self.username or (username if token else ""))


def keep(repository: Repository, user: User | None, url: str, secrets: Secrets) -> None:
    """Binds the secrets to the host of a clean URL. An SSH host that has no key yet gets a generated one."""
    _check_fit(url, secrets)
    origin = origin_of(url)
    if len(origin) > MAX_ORIGIN_LENGTH:
        raise InputError("git-url-invalid", "The host name in the git URL is too long.", "Check the address.")
    if not is_ssh(url):
        if secrets.token:
            _set_token(repository, user, origin, secrets)
        return
    pair = keys.read_private_key(secrets.private_key) if secrets.private_key else None
    pins = keys.read_host_keys(secrets.host_keys, origin) if secrets.host_keys else None
    with transaction.atomic():
        credential = _locked(repository, origin)
        if pair or not credential.pk:
            _put_key(credential, user, pair or keys.generate())
        if pins:
            credential.host_keys, credential.offered_host_key = "\n".join(pins), ""
        on_behalf_of(user, credential.save)


@transaction.atomic
def regenerate(repository: Repository, user: User, origin: str) -> None:
    """A new key pair in place of the old. The pinned host keys stay."""
    credential = _locked(repository, origin)
    _put_key(credential, user, keys.generate())
    on_behalf_of(user, credential.save)


def for_url(repository_id: int, url: str) -> Token | DeployKey | None:
    credential = Credential.objects.filter(repository=repository_id, origin=origin_of(url)).first()
    if credential is None:
        return None
    try:
        if credential.is_key:
            return DeployKey(credential.origin, unseal(credential.secret), tuple(credential.host_keys.splitlines()))
        return Token(credential.origin, unseal(credential.secret), credential.username and unseal(credential.username))
    except UnreadableSecretError:
        raise failures.secret_unreadable() from None


def is_readable(credential: Credential) -> bool:
    try:
        unseal(credential.secret)
    except UnreadableSecretError:
        return False
    return True


def note_offered_host_key(repository_id: int, origin: str, key: str) -> None:
    """For the Credentials page to show. An empty key takes the note back."""
    stale = Credential.objects.filter(repository=repository_id, origin=origin).exclude(offered_host_key=key)
    stale.update(offered_host_key=key)


def _check_fit(url: str, secrets: Secrets) -> None:
    if is_ssh(url):
        if secrets.token or secrets.username:
            raise InputError("bad-token", "An SSH address takes no token.", "Use the https address, or a deploy key.")
    elif secrets.private_key or secrets.host_keys:
        code = "bad-private-key" if secrets.private_key else "bad-host-key"
        raise InputError(code, "Keys go with an SSH address.", "Use one such as git@host:org/repo.git, or a token.")
    elif secrets.username and not secrets.token:
        raise InputError("bad-token", "There is a user name, but no token.", "Enter the token or password too.")


def _set_token(repository: Repository, user: User | None, origin: str, secrets: Secrets) -> None:
    for text, what, code in ((secrets.token, "token", "bad-token"), (secrets.username, "user name", "bad-user-name")):
        if len(text) > MAX_TOKEN_LENGTH or any(unicodedata.category(each).startswith("C") for each in text):
            cause = f"The {what} is too long, or holds a line break or an invisible character."
            raise InputError(code, cause, "Copy it again.")
    if ":" in secrets.username:
        raise InputError("bad-user-name", "A user name cannot hold a colon.", "Give the token in its own field.")
    with transaction.atomic():
        credential = _locked(repository, origin)
        # CI sends the same URL with each build, and that is no change to log.
        if not _holds(credential, Token(origin, secrets.token, secrets.username)):
            credential.username = secrets.username and seal(secrets.username)
            _put_secret(credential, user, secrets.token)
            on_behalf_of(user, credential.save)


def _holds(credential: Credential, token: Token) -> bool:
    try:
        return for_url(credential.repository_id, credential.origin) == token
    except failures.ServerError:
        return False


def _locked(repository: Repository, origin: str) -> Credential:
    """The stored one, or a new one. The lock is on the repository, as a row that is not there cannot take one."""
    Repository.objects.select_for_update(no_key=True).filter(pk=repository.pk).first()
    stored = Credential.objects.select_for_update().filter(repository=repository, origin=origin).first()
    return stored or Credential(repository=repository, origin=origin)


def _put_key(credential: Credential, user: User | None, pair: keys.KeyPair) -> None:
    credential.public_key = pair.public
    _put_secret(credential, user, pair.private)


def _put_secret(credential: Credential, user: User | None, secret: str) -> None:
    credential.secret, credential.secret_set_by, credential.secret_set_at = seal(secret), user, timezone.now()
