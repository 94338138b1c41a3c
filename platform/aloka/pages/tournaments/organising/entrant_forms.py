"""Reads the versions that an organiser has ticked in the entrant picker."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from aloka import access
from aloka.access import Visitor
from aloka.pages.common.numbers import small_number
from aloka_tournaments.models import Version


class VersionsField(forms.Field):
    widget = forms.MultipleHiddenInput
    versions = Version.objects.none()

    def to_python(self, value: Sequence[str] | None) -> list[Version]:
        ids = list(dict.fromkeys(small_number(each) for each in value or () if each))
        found = self.versions.select_related("bot__club").defer("log").in_bulk(ids)
        if len(found) < len(ids):
            raise forms.ValidationError(
                _("One of those bots does not exist. Choose from the list.")
            )
        return [found[pk] for pk in ids]


class PicksVersions(forms.Form):
    def offer_versions(self, user: Visitor) -> None:
        for field in self.fields.values():
            if isinstance(field, VersionsField):
                field.versions = access.versions(user)


class EntrantsForm(PicksVersions):
    entrants = VersionsField(error_messages={"required": _("Tick the bots to add.")})
