"""Fields for secrets and for URLs that may hold one. A form that is shown again repeats neither."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.models import User

from dashboard.credentials import store
from dashboard.repositories.models import Repository
from detector.errors import InputError
from detector.sources.git_address import check_literal_host, parse_git_url, pasted_sign_in, safe_to_show
from detector.sources.ssh_address import is_ssh

VERBATIM = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
SECRET_FIELDS = ("token", "username", "private_key", "host_keys")


class GitUrlInput(forms.TextInput):
    def __init__(self) -> None:
        super().__init__(VERBATIM | {"inputmode": "url", "placeholder": "https://git.example.com/shop/cart"})

    def format_value(self, value: Any) -> str | None:
        return safe_to_show(value or "") or None


class _ForgetfulInput(forms.TextInput):
    def format_value(self, value: Any) -> None:
        return None


class ForgetfulTextarea(forms.Textarea):
    def __init__(self, placeholder: str, rows: int = 3, css_class: str = "mono") -> None:
        super().__init__(VERBATIM | {"rows": rows, "class": css_class, "placeholder": placeholder})

    def format_value(self, value: Any) -> None:
        return None


class SecretsForm(forms.Form):
    """The fields of `store.Secrets`. Any of them may get a secret by mistake, so none is shown again."""

    token = forms.CharField(
        label="Access token",
        required=False,
        help_text="Or a password. Reading the repository is all that it needs to allow.",
        # With "off", browsers would still fill in the password of this site.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    username = forms.CharField(
        label="User name",
        required=False,
        help_text="Optional. A password needs one, and so does a GitLab deploy token.",
        widget=_ForgetfulInput(VERBATIM),
    )
    private_key = forms.CharField(
        label="Private key",
        required=False,
        max_length=16_000,
        help_text="Leave it empty to use the stored key, or to have one generated.",
        widget=ForgetfulTextarea("-----BEGIN OPENSSH PRIVATE KEY-----"),
    )
    host_keys = forms.CharField(
        label="Host key",
        required=False,
        max_length=16_000,
        help_text="Its fingerprint or known_hosts line. Leave it empty to keep the pinned one, or to be asked.",
        widget=ForgetfulTextarea("SHA256:…"),
    )

    @property
    def secrets(self) -> store.Secrets:
        return store.Secrets(**{name: self.cleaned_data[name] for name in SECRET_FIELDS})

    @property
    def dropped_a_secret(self) -> bool:
        """Whether the form, shown again, lacks something that was typed."""
        return any(self.data.get(name) for name in SECRET_FIELDS) or bool(
            pasted_sign_in(self.data.get("git_url", ""))[1]
        )

    def refuse(self, error: InputError, otherwise: str) -> None:
        self.add_error(store.FIELD_AT_FAULT.get(error.code, otherwise), str(error))


class CredentialForm(SecretsForm):
    git_url = forms.CharField(
        label="Git URL",
        max_length=2000,
        help_text="An https address takes a token, and an SSH address a deploy key. Either goes to this host alone.",
        error_messages={"required": "Enter the repository's URL."},
        widget=GitUrlInput(),
    )

    def save(self, repository: Repository, user: User) -> str | None:
        """The clean URL. None if it is refused: the reason is then among the form's errors."""
        text = self.cleaned_data["git_url"]
        try:
            url = parse_git_url(text).url
            check_literal_host(url, settings.GIT_ALLOWED_HOSTS)
            secrets = self.secrets.with_those_in(text)
            if not (secrets.token or is_ssh(url) or secrets.private_key or secrets.host_keys):
                raise InputError("bad-token", "There is no token.", "Enter one, or give an SSH address.")
            store.keep(repository, user, url, secrets)
        except InputError as error:
            self.refuse(error, "git_url")
            return None
        return url
