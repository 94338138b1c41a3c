"""A form's deadline, read in the time zone that is sent with it."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from aloka_tournaments.events.typed_deadlines import read_deadline
from aloka_tournaments.refusals import RefusedError


@cache
def _time_zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in ("UTC", *names)]


class DeadlineField(forms.DateTimeField):
    widget = forms.DateTimeInput(
        {"type": "datetime-local", "max": "9998-12-31T23:59"}, format="%Y-%m-%dT%H:%M"
    )

    def to_python(self, value: Any) -> Any:
        if not (text := str(value or "").strip()):
            return None
        try:
            deadline = read_deadline(text)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return super().to_python(deadline or text)


class DeadlineForm(forms.Form):
    """Add a `DeadlineField` named `deadline`, and draw both with `forms/deadline.html`."""

    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, required=False)

    def full_clean(self) -> None:
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in dict(_time_zones()) else "UTC"):
            super().full_clean()

    def clean_deadline(self) -> Any:
        deadline = self.cleaned_data["deadline"]
        if deadline and not 1 < deadline.year < 9999:
            raise forms.ValidationError(self.fields["deadline"].error_messages["invalid"])
        # The field has no seconds, and saving it untouched must not move a deadline that has some.
        old = self.initial.get("deadline")
        return old if old and deadline == old.replace(second=0, microsecond=0) else deadline
