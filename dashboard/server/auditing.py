"""Names the user to the audit log, whose middleware knows a caller's address but not whose token it sent."""

from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar

from auditlog.context import auditlog_value, set_actor
from django.contrib.auth.models import User

Result = TypeVar("Result")


def on_behalf_of(user: User | None, change: Callable[[], Result]) -> Result:
    def audited() -> Result:
        with set_actor(user, remote_addr=auditlog_value.get({}).get("remote_addr")):
            return change()

    # In a context of its own: nested in the middleware's, set_actor would leave that one's receiver connected.
    return copy_context().run(audited)
