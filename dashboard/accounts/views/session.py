"""Signing in, and changing one's password."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.urls import reverse, reverse_lazy
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from dashboard.accounts import throttle
from dashboard.accounts.first_admin import admin_exists
from dashboard.accounts.forms import ChangePasswordForm, SignInForm


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            page = HtmxDetails(request).current_url_abs_path
        except ValueError:  # The header holds no URL.
            page = None
        if page:
            # The session ended under an open page. This form must not be swapped into it as if it were a partial.
            return HttpResponseClientRedirect(reverse("accounts:sign_in", query={"next": page}))
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, admin_exists=admin_exists())

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return throttle.remember_browser(super().form_valid(form), form.get_user().get_username())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        return throttle.with_status(super().form_invalid(form), form)


class ChangePassword(PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("repositories:list")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        messages.success(self.request, "Your password is changed, and your other browsers are signed out.")
        return throttle.remember_browser(super().form_valid(form), form.user.get_username())

    def form_invalid(self, form: PasswordChangeForm) -> HttpResponse:
        return throttle.with_status(super().form_invalid(form), form)
