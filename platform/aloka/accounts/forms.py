from datetime import timedelta
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.socialaccount.forms import SignupForm as ProviderSignupForm
from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from aloka.accounts.models import Invitation, User
from aloka.accounts.usernames import NAME_LENGTH

_EMAIL_USE = _("Used only to send you a link if you forget your password.")


class _Plain(forms.Form):
    """Mends allauth's forms, whose placeholders only repeat their labels."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs |= {"autofocus": True, "autocapitalize": "off"}
            elif name == "password1":
                field.help_text = _("At least 8 characters, and not a common one.")


class LoginForm(_Plain, allauth_forms.LoginForm):  # type: ignore[misc]
    remember = forms.BooleanField(label=_("Stay logged in on this computer"), required=False)


class ChangePasswordForm(_Plain, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(_Plain, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class SetPasswordForm(_Plain, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class _NewName(_Plain):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Shown beside your bots. No spaces.")
        self.fields["username"].widget.attrs["maxlength"] = NAME_LENGTH


class ChooseNameForm(_NewName, ProviderSignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]
        self.initial = {}  # The provider's name for the person is the one that would not do.


class SignupForm(_NewName, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _EMAIL_USE
        self.fields["email"].validators = User._meta.get_field("email").validators
        if not settings.ALOKA_SENDS_MAIL:
            del self.fields["email"]


class PasswordCheckForm(forms.Form):
    """For what somebody at an unattended computer must not do. Counts against the login limits."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user.has_usable_password():  # The view asks for a recent login instead.
            del self.fields["password"]

    def clean_password(self) -> None:
        adapter = get_adapter()
        if not adapter.reauthenticate(self.user, self.cleaned_data["password"]):
            raise adapter.validation_error("incorrect_password")


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(
        label=_("E-mail address"), required=False, max_length=254, help_text=_EMAIL_USE
    )
    field_order = ["email", "password"]


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=60, help_text=_("Where you will use it, such as “laptop”.")
    )


class InvitationForm(forms.Form):
    note = forms.CharField(
        label=_("For whom"), max_length=60, help_text=_("Only organisers see this.")
    )
    places = forms.IntegerField(label=_("People"), min_value=1, max_value=10_000, initial=1)
    days = forms.IntegerField(label=_("Days it lasts"), min_value=1, max_value=365, initial=7)

    def save(self) -> Invitation:
        return Invitation.objects.create(
            note=self.cleaned_data["note"],
            places_left=self.cleaned_data["places"],
            expires_at=timezone.now() + timedelta(days=self.cleaned_data["days"]),
        )
