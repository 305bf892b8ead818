from typing import Any

from django import forms
from django.contrib.auth.models import User

from dashboard.credentials.forms import ForgetfulTextarea
from dashboard.repositories.forms import TeamChoiceForm
from dashboard.updates import url_list
from dashboard.updates.models import Schedule


class ScheduleForm(forms.Form):
    schedule = forms.TypedChoiceField(
        label="Check for new commits",
        choices=Schedule.choices,
        coerce=int,
        initial=Schedule.HOURLY,
        help_text="A check makes a scan only if the branch has moved.",
        error_messages={"invalid_choice": "Choose one of the schedules in the list."},
    )


class AddManyForm(TeamChoiceForm, ScheduleForm):
    urls = forms.CharField(
        label="Git URLs",
        strip=False,
        help_text=f"One on each line, up to {url_list.MAX_LINES}. Lines that start with # are passed over. "
        "A token inside a URL is moved into that repository's credentials.",
        error_messages={"required": "Enter at least one URL."},
        widget=ForgetfulTextarea(
            "https://git.example.com/shop/cart\ngit@git.example.com:shop/billing.git",
            rows=10,
            css_class="mono url-list",
        ),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if "team" in self.fields:
            self.fields["team"].help_text = "Its members and the admins will see the repositories."
            self.fields["team"].error_messages["required"] = "Choose the team that these repositories belong to."

    def clean_urls(self) -> list[url_list.Line]:
        lines = url_list.lines_of(self.cleaned_data["urls"])
        if not lines:
            raise forms.ValidationError(self.fields["urls"].error_messages["required"])
        if len(lines) > url_list.MAX_LINES:
            raise forms.ValidationError(f"The list has {len(lines):,} URLs. Add {url_list.MAX_LINES} at a time.")
        return lines
