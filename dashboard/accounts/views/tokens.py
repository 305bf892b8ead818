from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from dashboard.accounts.forms import TokenForm
from dashboard.accounts.models import ApiToken
from dashboard.accounts.public_url import public_url
from dashboard.accounts.users import signed_in_user


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    new_token = secret = None
    if form.is_valid():
        # No redirect: it would have to carry the secret in a cookie or in the session table.
        new_token, secret = ApiToken.objects.issue(user, form.cleaned_data["name"])
        form = TokenForm()
    context = {
        "form": form,
        "new_token": new_token,
        "secret": secret,
        "tokens": user.api_tokens.order_by("-pk"),
        "api_url": public_url(request, "/api/v1/"),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(signed_in_user(request).api_tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.name}” is revoked.")
    return redirect("accounts:tokens")
