from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.openapi.schema import OpenAPISchema

from dashboard.api import errors, scans
from dashboard.api.auth import BearerToken
from dashboard.api.pushes import routes as pushes
from dashboard.api.routes import (
    compare,
    files,
    findings,
    history,
    migration,
    migration_lists,
    repositories,
    summary,
    tests,
)
from dashboard.api.schemas import report_schemas


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"] |= report_schemas()
        return schema


api = Api(
    title="TestCensus API",
    version="1",
    description="Submit scans, and read all that the pages show. Make a token under API tokens.",
    auth=BearerToken(),
    urls_namespace="api",
    # Swagger would otherwise ask an outside service to validate the schema, and nest links in its buttons.
    docs=Swagger(settings={"validatorUrl": None, "deepLinking": False}),
)
api.add_router("", scans.router)
api.add_router("", pushes.router)
for _subject in (repositories, summary, files, tests, findings, history, migration, migration_lists, compare):
    api.add_router("", _subject.router)
errors.install_handlers(api)


def _without_session(view: errors.View) -> errors.View:
    """Routes ask for a token instead, and the docs hold no one's data."""
    return login_not_required(csrf_exempt(errors.with_json_refusals(view)))


_routes, _app_name, _namespace = api.urls
for _route in _routes:
    assert isinstance(_route, URLPattern)
    _route.callback = _without_session(_route.callback)

urlpatterns = [
    path("", include((_routes, _app_name), _namespace)),
    re_path("", _without_session(errors.no_such_route)),
]
