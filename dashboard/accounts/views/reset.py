"""A forgotten password. No answer depends on whether the address is known."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dashboard.accounts import throttle
from dashboard.accounts.forms import ResetForm
from dashboard.accounts.tasks import send_reset_links
from dashboard.accounts.views.refusals import refused

logger = logging.getLogger(__name__)


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return refused(
            request,
            "This server sends no mail",
            "So it cannot send you a link.",
            "Ask an admin to set a new password for you.",
        )
    form = ResetForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and _queue_mail(request, form):
        return render(request, "accounts/reset_asked.html", {"hours": settings.PASSWORD_RESET_TIMEOUT // 3600})
    return throttle.with_status(render(request, "accounts/reset.html", {"form": form}), form)


def _queue_mail(request: HttpRequest, form: ResetForm) -> bool:
    address = form.cleaned_data["email"]
    try:
        attempt = throttle.count_try(throttle.RESETS, address, throttle.network_of(request))
    except throttle.Throttled as refusal:
        form.add_error(None, refusal)
        return False
    try:
        send_reset_links.delay(address)
    except Exception as error:  # Each broker has errors of its own.
        logger.error("A password reset could not be queued: %s.", type(error).__name__)
        attempt.delete()
        form.add_error(None, "The mail cannot be sent right now. Try again in a few minutes.")
        return False
    return True


@method_decorator(login_not_required, name="dispatch")
class ChoosePassword(PasswordResetConfirmView):
    """Django moves the token from the address into the session before it shows the form."""

    template_name = "accounts/choose_password.html"
    post_reset_login = True
    success_url = reverse_lazy("repositories:list")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user_id, _, token = kwargs["token"].partition(".")
        return super().dispatch(request, uidb64=user_id, token=token)

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and user.is_active else None

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        if self.validlink:
            return super().render_to_response(context, **response_kwargs)
        return refused(
            self.request,
            "This link is not valid",
            "It was used, it has expired, or you have signed in since it was sent.",
            "Ask for a new one on the sign-in page.",
        )

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        messages.success(self.request, "Your password is changed, and your other browsers are signed out.")
        return throttle.remember_browser(response, form.user.username)
