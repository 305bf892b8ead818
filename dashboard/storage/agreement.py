"""Whether this machine has the web server's keys and bucket. Only digests of them pass through the database."""

from hashlib import sha256

from django.conf import settings
from django.db import connection

from dashboard.server import bucket_settings
from dashboard.storage.models import Fingerprint
from detector.errors import InputError


def record() -> None:
    """The web server's settings are the ones that count, since it stores the uploads and seals the secrets."""
    for variable, (value, *_) in _accepted_values().items():
        Fingerprint.objects.update_or_create(variable=variable, defaults={"digest": _digest(value)})


def require() -> None:
    """Where no machine has a bucket, housekeeping only warns: scans of public git repositories need no key."""
    if Fingerprint._meta.db_table not in connection.introspection.table_names():
        return  # The web server has yet to migrate.
    if (variables := differences()) and (settings.BUCKET or bucket_settings.URL in variables):
        raise disagreement(variables)


def differences() -> list[str]:
    """The variables whose value here is not the web server's."""
    recorded = dict(Fingerprint.objects.values_list("variable", "digest"))
    return [
        variable
        for variable, values in _accepted_values().items()
        if variable in recorded and recorded[variable] not in map(_digest, values)
    ]


def disagreement(variables: list[str]) -> InputError:
    return InputError(
        "settings-differ",
        f"This machine does not have the web server's {' and '.join(variables)}.",
        "Give every machine the same values, and start the web server first. Separate disks need a bucket too.",
    )


def _accepted_values() -> dict[str, list[str]]:
    bucket = settings.BUCKET
    return {
        "TESTCENSUS_SECRET_KEY": [settings.SECRET_KEY],
        "TESTCENSUS_ENCRYPTION_KEY": settings.ENCRYPTION_KEYS,  # During a rotation, the web server's may be an old one.
        # Without its host, which machines may know by different names.
        bucket_settings.URL: [f"{bucket.name}/{bucket.prefix}" if bucket else ""],
    }


def _digest(value: str) -> str:
    # Prefixed, since the plain digest of the encryption key is the cipher's own key.
    return sha256(f"testcensus.fingerprint {value}".encode()).hexdigest()
