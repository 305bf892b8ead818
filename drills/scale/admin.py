"""The admin's addresses. They come from its own registry, so a new list or filter is measured too."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.test import RequestFactory

from drills.scale.address import ADMIN, LAST, MEMBER, Address, variants

# The filters whose choices are rows.
_CHOSEN = {"repository": "{repository}", "team": "{team}"}
_AUTOCOMPLETED = [("curation", "override", "repository", "{name}"), ("accounts", "membership", "user", "{username}")]
_AUTOCOMPLETED += [("accounts", "membership", "team", "")]


def admin_addresses() -> list[Address]:
    addresses = [Address("/admin/"), Address("/admin/curation/"), Address("/admin/jsi18n/")]
    for model_admin in admin.site._registry.values():
        addresses += _of_model(model_admin)
    for app, model, field, term in _AUTOCOMPLETED:
        addresses.append(
            Address(f"/admin/autocomplete/?app_label={app}&model_name={model}&field_name={field}&term={term}")
        )
    matches = [f"repository={{repository}}&pattern={each}" for each in ("{path}", "{module}/", "**/*Test.java")]
    addresses += [
        *variants("/admin/curation/override/matches/", *matches),
        Address("/admin/curation/override/add/?from_file={file}"),
        *variants("/admin/scans/dismissal/of-scan/{scan}/", "picked={finding}", "all=1&path={finding_path}"),
        Address("/admin/scans/test/?info={file}"),
        Address("/admin/auditlog/logentry/?object_pk={repository}"),
        Address("/admin/password_change/"),
        Address("/admin/password_change/done/"),
        Address("/admin/auth/user/{member}/password/"),
        # The largest of their kinds.
        *(Address(f"/admin/repositories/repository/{{repository}}/{page}/") for page in ("change", "delete")),
        *(Address(f"/admin/accounts/team/{{team}}/{page}/") for page in ("change", "delete")),
        *(Address(f"/admin/auth/user/{{member}}/{page}/") for page in ("change", "delete")),
        Address("/admin/scans/testinfo/{file}/change/"),
    ]
    addresses = [each._replace(users=(ADMIN,)) for each in addresses]
    # A member is sent away at the door, before any list is read.
    return [*addresses, Address("/admin/", users=(MEMBER,), status=302)]


def _of_model(model_admin: Any) -> Iterator[Address]:
    request: Any = RequestFactory().get("/admin/")
    request.user = User(is_superuser=True, is_active=True)
    name = model_admin.opts.model_name
    path = f"/admin/{model_admin.opts.app_label}/{name}/"
    changelist = model_admin.get_changelist_instance(request)
    filters = list(_filter_queries(changelist))
    queries = ["", f"p={LAST}", *filters, *_sort_queries(changelist)]
    if model_admin.search_fields:
        queries += ["q={common}", "q={absent}"]
    if name in ("testinfo", "test"):  # Elsewhere it would match at one size only, and an empty list saves queries.
        queries += ["q={rare}"]
        queries += [f"{each}&q={{rare}}" for each in filters]
    yield from variants(path, *queries)
    yield Address(f"{path}{{row_of_{name}}}/change/")
    if model_admin.has_add_permission(request):
        yield Address(f"{path}add/")
    if model_admin.has_delete_permission(request) and name not in ("repository", "team", "user"):
        yield Address(f"{path}{{row_of_{name}}}/delete/")


def _filter_queries(changelist: Any) -> Iterator[str]:
    """Of each filter its first and last choice, which are mostly a common and a rare one."""
    for kind in changelist.list_filter:
        if (name := getattr(kind, "parameter_name", None)) in _CHOSEN:
            yield f"{name}={_CHOSEN[name]}"
    for spec in changelist.filter_specs:
        if getattr(spec, "parameter_name", None) not in _CHOSEN:
            _, *choices = (choice["query_string"].removeprefix("?") for choice in spec.choices(changelist))
            yield from dict.fromkeys([choices[0], choices[-1]])


def _sort_queries(changelist: Any) -> Iterator[str]:
    for number, column in enumerate(changelist.list_display):
        is_offered = changelist.sortable_by is None or column in changelist.sortable_by
        if is_offered and changelist.get_ordering_field(column):
            yield f"o={number}"
