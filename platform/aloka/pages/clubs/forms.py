from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from aloka.accounts.models import User
from aloka.pages.clubs.people import user_to_add
from aloka_engines.spelling import fold_name
from aloka_tournaments.clubs import life_cycle, members, teams
from aloka_tournaments.models import Club, Member
from aloka_tournaments.refusals import RefusedError

_LENGTHS = members.DETAIL_LENGTHS


def _team_field() -> forms.CharField:
    return forms.CharField(
        label=_("team"),
        max_length=teams.NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "team-names", "autocomplete": "off"}),
    )


class ClubForm(forms.Form):
    name = forms.CharField(label=_("name"), max_length=life_cycle.NAME_LENGTH)
    description = forms.CharField(
        label=_("description"),
        required=False,
        widget=forms.Textarea({"rows": 4, "maxlength": life_cycle.DESCRIPTION_LENGTH}),
    )


class NewClubForm(ClubForm):
    privacy = forms.ChoiceField(
        choices=[("private", "private"), ("public", "public")], initial="private"
    )


class CopyForm(forms.Form):
    name = forms.CharField(label=_("name of the copy"), max_length=life_cycle.NAME_LENGTH)


class EraseForm(forms.Form):
    name = forms.CharField(
        label=_("Type the club’s name to confirm"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, club: Club, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._club = club

    def clean_name(self) -> str:
        if fold_name(self.cleaned_data["name"]) != fold_name(self._club.name):
            raise forms.ValidationError(_("This is not the club’s name."))
        return self._club.name


class AddMemberForm(forms.Form):
    user = forms.CharField(
        label=_("user name"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    team = _team_field()
    is_staff = forms.BooleanField(label=_("staff"), required=False)

    def clean_user(self) -> User:
        try:
            return user_to_add(self.cleaned_data["user"])
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None


class DrawTeamsForm(forms.Form):
    size = forms.IntegerField(
        label=_("members in a team, at most"), min_value=2, max_value=teams.MOST_IN_TEAM, initial=2
    )


class MemberForm(forms.Form):
    name = forms.CharField(label=_("name"), max_length=_LENGTHS["name"], required=False)
    email = forms.EmailField(label=_("e-mail"), max_length=_LENGTHS["email"], required=False)
    student_id = forms.CharField(
        label=_("student id"), max_length=_LENGTHS["student_id"], required=False
    )
    team = _team_field()
    is_staff = forms.BooleanField(
        label=_("staff"),
        required=False,
        help_text=_(
            "Staff manage the club, and see the roster, the grades and the submitted code."
        ),
    )


class MatchForm(forms.Form):
    other = forms.ModelChoiceField(Member.objects.none(), label=_("the same person as"))

    def __init__(self, others: QuerySet[Member], *arguments: Any) -> None:
        super().__init__(*arguments)
        field = self.fields["other"]
        field.queryset = others  # type: ignore[attr-defined]
        field.label_from_instance = _with_student_id  # type: ignore[attr-defined]


def _with_student_id(member: Member) -> str:
    return " · ".join(filter(None, [str(member), member.student_id]))
