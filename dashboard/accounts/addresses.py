"""People's own e-mail addresses. Where the server sends mail, a new one counts once its link has been opened."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from dashboard.accounts import mails, throttle

LINK_LIFETIME = timedelta(days=1)


def change(request: HttpRequest, user: User, address: str) -> None:
    """Tells the user how it went."""
    if address == user.email:
        messages.info(request, "Your address is unchanged.")
    elif address and settings.SENDS_MAIL:
        _ask_to_confirm(request, user, address)
    else:
        save(request, user, address)


def save(request: HttpRequest, user: User, address: str) -> None:
    user.email = address
    user.save(update_fields=["email"])
    messages.success(request, f"Your address is now {address}." if address else "Your address is removed.")


def code_for(user: User, address: str) -> str:
    return signing.dumps(address, salt=_salt(user))


def confirmed_by(code: str, user: User) -> str | None:
    try:
        return str(signing.loads(code, salt=_salt(user), max_age=LINK_LIFETIME))
    except signing.BadSignature:
        return None


def _ask_to_confirm(request: HttpRequest, user: User, address: str) -> None:
    try:
        throttle.count_try(throttle.MAILS, address, str(user.pk))
    except throttle.Throttled as refusal:
        messages.error(request, f"No mail was sent. {refusal.messages[0]}")
        return
    path = reverse("accounts:confirm_address", query={"code": code_for(user, address)})
    if mails.send("address", address, user=user, path=path):
        messages.success(request, f"A link is on its way to {address}. Open it within a day to confirm the address.")
    else:
        messages.error(request, f"The mail to {address} could not be sent, so it is not your address yet. Try later.")


def _salt(user: User) -> str:
    # A link is for one user, and dies with a change of address or password.
    return f"testcensus.address.{user.pk}.{user.email}.{user.password}"
