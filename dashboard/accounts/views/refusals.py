from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def refused(request: HttpRequest, heading: str, cause: str, next_step: str, status: int = 404) -> HttpResponse:
    """The page of a way in that is closed."""
    context = {"heading": heading, "cause": cause, "next_step": next_step}
    return render(request, "accounts/refused.html", context, status=status)
