"""Takes secrets out of log text. Our own lines hold none, but an exception or a library may quote anything."""

import os
import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from django.conf import settings

MASK = "***"
# A shorter one would be found inside ordinary words.
SHORTEST_SECRET = 8

_SECRET_VARIABLE = re.compile(r"(TESTCENSUS|AWS)_\w*(SECRET|TOKEN|PASSWORD|_KEY)")
# Each keeps its first group and masks the rest.
_SHAPES = [
    re.compile(shape)
    for shape in (
        r"(://)[^/\s]+(?=@)",
        r"(/(?:accounts/(?:join|reset|first-admin)|weekly/unsubscribe|badges)/)[\w:%=~-]+",
        r"(\btc_)[\w-]{40,}",
        r"(\bBearer )[\w.~+/=-]{8,}",
        r"""(?i)((?:authorization|cookie)['"]?: *b?['"]?)[^'"\r\n]+""",
        r"""(?i)([?&][\w-]{0,30}(?:code|state|token|secret|password|signature|credential)=)[^&\s'"]+""",
        r"(?s)(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----).*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\Z)",
    )
]


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, MASK)
    for shape in _SHAPES:
        text = shape.sub(rf"\1{MASK}", text)
    return text


def configured_secrets() -> list[str]:
    """Longest first, since one may hold another."""
    redis_password = urlsplit(settings.REDIS_URL).password or ""
    secrets = {
        settings.SECRET_KEY,
        *settings.ENCRYPTION_KEYS,
        settings.METRICS_TOKEN,
        settings.EMAIL_HOST_PASSWORD,
        settings.DATABASES["default"].get("PASSWORD"),
        settings.OIDC.client_secret if settings.OIDC else "",
        *((settings.BUCKET.access_key, settings.BUCKET.secret_key) if settings.BUCKET else ()),
        redis_password,
        unquote(redis_password),
        *(value for name, value in os.environ.items() if _SECRET_VARIABLE.fullmatch(name)),
    }
    return sorted((each for each in map(str, secrets) if len(each) >= SHORTEST_SECRET), key=len, reverse=True)
