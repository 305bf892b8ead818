"""What the forms of overrides and conventions share."""

from typing import Any

from django.db.models import Model
from django.http import HttpRequest

from dashboard.curation.admin.base import QuickAdmin, full_name


class PerRepositoryAdmin(QuickAdmin):
    autocomplete_fields = ["repository"]
    list_select_related = ["repository__team"]

    def get_form(self, request: HttpRequest, obj: Model | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        field: Any = form.base_fields["repository"]
        # Disabled, not read-only: Django checks no unique constraint on a field that is left out of the form.
        field.disabled = obj is not None
        field.label_from_instance = full_name
        field.widget = field.widget.widget  # Without the buttons that edit the repository itself.
        return form
