from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str = "") -> str:
    """An address to use elsewhere. Only without the setting is it the one at which this request arrived."""
    site: str = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    return site + path
