"""Every address that is measured, and the routes that need not be."""

from drills.scale.address import Address
from drills.scale.admin import admin_addresses
from drills.scale.api import api_addresses
from drills.scale.pages import PAGES

# By the route's name. A test holds that any other route is measured, or refuses a GET.
UNMEASURED = {
    "reads one row by its secret, or none": {
        *("accounts:sign_in", "accounts:first_admin", "accounts:join", "accounts:confirm_address"),
        *("accounts:reset", "accounts:choose_password"),
    },
    "talks to the identity provider": {"accounts:sso_start", "accounts:sso_connect", "accounts:sso_callback"},
    "only redirects or refuses": {"admin:login", "admin:view_on_site", "api:api-root"},
}


def all_addresses() -> list[Address]:
    return list(dict.fromkeys([*PAGES, *admin_addresses(), *api_addresses()]))
