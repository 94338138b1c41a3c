"""The choice of a new bot's club, which only people who are in a club see."""

from django import forms
from django.utils.translation import gettext as _

from aloka import access
from aloka.access import Visitor


def add_club_field(form: forms.Form, user: Visitor) -> None:
    """It is there even when it is not shown: a club that was sent must never be dropped."""
    clubs = access.clubs_for_bots(user).order_by("name", "pk")
    form.fields["club"] = forms.ModelChoiceField(
        clubs,
        label=_("Club"),
        required=False,
        empty_label=_("No club: a public bot"),
        help_text=_("Only for a new bot. It cannot be changed later."),
        error_messages={
            "invalid_choice": _("You are not a member of that club, or it has been archived.")
        },
    )
    form.offers_clubs = clubs.exists()  # type: ignore[attr-defined]
