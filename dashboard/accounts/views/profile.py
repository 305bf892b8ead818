"""One's own account: the address, and the ways to sign in."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from dashboard.accounts import addresses, throttle
from dashboard.accounts.forms import AddressForm
from dashboard.accounts.sso.identities import is_connected
from dashboard.accounts.users import signed_in_user
from dashboard.accounts.views.refusals import refused


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = AddressForm(request, initial={"email": user.email})
    if form.is_valid():
        addresses.change(request, user, form.cleaned_data["email"])
        return redirect("accounts:profile")
    context = {"form": form, "is_connected": settings.OIDC and is_connected(user)}
    return throttle.with_status(render(request, "accounts/profile.html", context), form)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def confirm_address(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    address = addresses.confirmed_by(request.GET.get("code", ""), user)
    if address is None:
        return refused(
            request,
            "This link is not valid",
            f"It was used, it has expired, or it is for another account than {user.username}.",
            "Enter the address again under “Your account” to get a new one.",
        )
    if request.method != "POST":
        return render(request, "accounts/confirm_address.html", {"address": address})
    addresses.save(request, user, address)
    return redirect("accounts:profile")
