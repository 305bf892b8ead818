from celery import shared_task
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from dashboard.accounts import mails


@shared_task
def send_reset_links(address: str) -> None:
    """In the worker, so that not even the time of the page's answer tells whether the address is known."""
    for user in User.objects.filter(email__iexact=address, is_active=True):
        if user.has_usable_password():
            path = reverse("accounts:choose_password", args=[reset_token(user)])
            mails.send("reset", user.email, user=user, path=path, hours=settings.PASSWORD_RESET_TIMEOUT // 3600)
        else:
            mails.send("no_password", user.email, user=user, sso_name=settings.OIDC and settings.OIDC.name)


def reset_token(user: User) -> str:
    return f"{urlsafe_base64_encode(str(user.pk).encode())}.{default_token_generator.make_token(user)}"
