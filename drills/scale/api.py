"""The API's addresses. They come from its schema, so a new route or parameter is measured too."""

from collections.abc import Iterator
from typing import Any

from dashboard.api.urls import api
from drills.scale.address import LAST, MEMBER, Address, variants

_MOST_VALUES = 3
# The values that are asked for. Of another parameter's choices, the first and the last.
_VALUES = {
    "page": [LAST],
    "page_size": ["20"],
    "q": ["{rare}", "{common}", "{absent}"],
    "inherited_from": ["{base_path}"],
    "obstacle": ["{absent}"],
    "only_blocker": ["{absent}"],
    "reason": ["{passed_over_reason}"],
    "ref": ["main"],
    "since": ["2020-01-01"],
    "until": ["2100-01-01"],
    **{
        name: [f"{{{name}}}"]
        for name in (
            *("name", "team", "commit", "module", "path", "owner"),
            *("framework", "rule", "finding", "tag", "trait", "exemption"),
        )
    },
}
_SIDES = "old=scan:{earlier_scan}&new=scan:{scan}"


def api_addresses() -> list[Address]:
    addresses = [Address("/api/v1/docs"), Address("/api/v1/openapi.json")]
    for route, operations in api.get_openapi_schema()["paths"].items():
        if operation := operations.get("get"):
            addresses += _of_route(route.replace("_id}", "}"), operation)
    return addresses


def _of_route(path: str, operation: dict[str, Any]) -> list[Address]:
    # Both forms of a route run the same code, so the one by repository stands for both.
    queries = ["", *([] if operation["operationId"].endswith("_of_scan") else _queries(operation))]
    if operation["operationId"] == "list_changes":
        queries = [f"{_SIDES}&{query}".rstrip("&") for query in queries]
    if operation["operationId"] == "get_report":
        return variants(path, *queries, is_download=True, users=(MEMBER,))
    return variants(path, *queries)


def _queries(operation: dict[str, Any]) -> Iterator[str]:
    for parameter in operation["parameters"]:
        name, choices = parameter["name"], parameter["schema"].get("enum")
        if parameter["in"] != "query" or name in ("old", "new"):
            continue
        if name == "sort":
            values = [*(key for key in choices if not key.startswith("-")), choices[1]]
        elif choices and name not in ("framework", "rule"):
            values = choices if len(choices) <= _MOST_VALUES else [choices[0], choices[-1]]
        else:
            values = _VALUES[name]
        yield from (f"{name}={value}" for value in values)
