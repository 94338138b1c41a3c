from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from aloka.accounts.models import User
from aloka.accounts.usernames import clean_name, users_named
from aloka_tournaments.models import HiddenText
from aloka_tournaments.models.moderation import REASON_LENGTH

PART_LABELS = {
    HiddenText.Part.NAME: _("The bot’s name"),
    HiddenText.Part.AUTHOR: _("Its author’s name"),
    HiddenText.Part.DESCRIPTION: _("Its description, and the notes of its versions"),
    HiddenText.Part.COMMENTS: _("What it says in games, past and future"),
}


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=REASON_LENGTH,
        help_text=_("Everyone can read it in the tournament’s log, with your name."),
    )


class HidingForm(ReasonForm):
    field_order = ["parts"]

    def __init__(self, parts: list[HiddenText.Part], *args: Any) -> None:
        super().__init__(*args)
        self.fields["parts"] = forms.MultipleChoiceField(
            label=_("What to hide"),
            choices=[(part, PART_LABELS[part]) for part in parts],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick at least one.")},
        )
        self.order_fields(self.field_order)


class HelperForm(forms.Form):
    user = forms.CharField(label=_("The name of an account"), max_length=150)


class NewNameForm(forms.Form):
    name = forms.CharField(label=_("New name"), max_length=150)

    def clean_name(self) -> str:
        name = clean_name(self.cleaned_data["name"])
        if users_named(name):
            raise forms.ValidationError(User._meta.get_field("username").error_messages["unique"])
        return name
