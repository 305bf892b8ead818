"""What holds for each route that reads, found through the OpenAPI schema."""

import re
from pathlib import Path

import jsonschema
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dashboard.api.schemas import report_schemas
from dashboard.api.urls import Api, api
from tests.support.api import API, refusal

SCHEMA = api.get_openapi_schema()
OLDER = {f"{API}/scans/{{scan_id}}", f"{API}/scans/{{scan_id}}/report"}
READING = {path: each["get"] for path, each in SCHEMA["paths"].items() if "get" in each and path not in OLDER}
# A route by scan runs the code of its twin by repository.
DISTINCT = {path: operation for path, operation in READING.items() if "{scan_id}" not in path}
ODD_VALUES = ["\0", "9" * 30, "-1", "%_\\'\"<b>", "x" * 1001]


@pytest.fixture
def ask(script, scan):
    def get(path, /, **query):
        needed = {"old": f"scan:{scan.pk}"} if path.endswith("compare") else {}
        return script.client.get(path.format(repository_id=scan.repository_id, scan_id=scan.pk), needed | query)

    return get


def parameters_of(operation):
    return {each["name"]: each["schema"] for each in operation["parameters"] if each["in"] == "query"}


def test_answers_fit_the_schema_and_twins_agree(ask, curated):
    for path, operation in READING.items():
        response, described = ask(path), operation["responses"][200]["content"]["application/json"]["schema"]
        assert response.status_code == 200, path
        jsonschema.Draft202012Validator(described | {"components": SCHEMA["components"]}).validate(response.json())
        if "{scan_id}" in path:
            assert ask(path.replace("scans/{scan_id}", "repositories/{repository_id}")).json() == response.json()


def test_no_schema_of_the_report_displaces_one_of_a_route():
    own = super(Api, api).get_openapi_schema()["components"]["schemas"]
    assert not own.keys() & report_schemas().keys()


def test_each_route_that_takes_a_scan_says_that_it_may_be_pruned():
    for path, operations in SCHEMA["paths"].items():
        for operation in operations.values():
            assert (410 in operation["responses"]) == ("{scan_id}" in path or path.endswith("compare")), path


def test_an_unknown_parameter_or_value_is_refused(ask):
    for path, operation in READING.items():
        assert "`colour` is not a parameter" in refusal(ask(path, colour="red"), 400)
        for name, schema in parameters_of(operation).items():
            if "enum" in schema:
                assert f"`purple` is not a value of `{name}`" in refusal(ask(path, **{name: "purple"}), 400)
            if name != "q":
                assert f"`{name}`" in refusal(ask(path, **{name: ""}), 400)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("stauts=skipped", "Did you mean `status`?"),
        ("status=Skiped", "Did you mean `skipped`?"),
        ("module=lgacy", "Did you mean `legacy`?"),
        ("cause=inner-class", "not a parameter"),
        ("status=active&status=skipped", "given 2 times"),
        ("page_size=1001", "1000"),
        ("page=0", "`page`"),
        ("q=" + "a+" * 21, "20 words"),
    ],
)
def test_a_refusal_says_what_to_change(script, scan, query, words):
    assert words in refusal(script.get(f"tests?{query}"), 400)


def test_odd_values_break_nothing(ask, script):
    for path, operation in DISTINCT.items():
        for name, schema in parameters_of(operation).items():
            for value in ODD_VALUES[:1] if "enum" in schema else ODD_VALUES:
                assert ask(path, **{name: value}).status_code in (200, 400, 404), (path, name, value)
    for path in READING:
        if "{" in path:
            refusal(script.client.get(re.sub(r"{\w+}", "9" * 30, path), {"old": "x"} if "compare" in path else {}), 404)


def test_the_number_of_queries_does_not_grow(ask, files, repository, team, make_scan, admin):
    def count_queries():
        counts = {}
        for path in DISTINCT:
            ask(path)  # Tallies are counted, and a comparison is made, once.
            with CaptureQueriesContext(connection) as queries:
                assert ask(path).status_code == 200
            counts[path] = len(queries)
        return counts

    few = count_queries()
    copies = {
        f"{n}/{path}": text.replace("package ", f"package p{n}") for n in range(3) for path, text in files.items()
    }
    for each in (repository, team.repositories.create(name="till")):
        make_scan(each, files | copies, submitted_by=admin)
    assert count_queries() == few


def test_the_docs_name_every_route_and_filter():
    docs = Path("docs/api.md").read_text()
    for path, operation in DISTINCT.items():
        name = path.removeprefix(API).removeprefix("/repositories/{repository_id}/").replace("{repository_id}", "ID")
        rows = [line for line in docs.splitlines() if line.startswith(f"| `{name}` |")]
        filters = parameters_of(operation).keys() - {"page", "page_size"}
        assert any(all(f"`{each}`" in row for each in filters) for row in rows), path
