"""What an organiser fills in. `events.terms` checks the values, in the same words for the API."""

from copy import copy
from typing import TYPE_CHECKING, Any, cast

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from aloka import access
from aloka.access import Visitor
from aloka.pages.common.deadline_form import DeadlineField, DeadlineForm
from aloka.pages.common.game_terms import ruleset_choices
from aloka.pages.common.numbers import small_number
from aloka.pages.tournaments.format_names import CLUB_ADMISSIONS, FormatText, format_text
from aloka.pages.tournaments.organising.entrant_forms import PicksVersions, VersionsField
from aloka_engines.rulesets.names import find_ruleset
from aloka_tournaments import input_checks
from aloka_tournaments.arena.openings import BOOK, FILE, RANDOM
from aloka_tournaments.champion.books import FAIRER_WITH_A_BOOK
from aloka_tournaments.events.terms import COLUMNS, Terms
from aloka_tournaments.formats import FORMATS, OPTIONS, find_format
from aloka_tournaments.formats.options import Option
from aloka_tournaments.ladder.time_controls import is_far_from_ladder, ladder_time
from aloka_tournaments.models import Club, Tournament, Version

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_MOST_PREVIOUS = 100
_OPENINGS = {
    RANDOM: _("Random moves"),
    BOOK: _("The book of balanced openings"),
    FILE: _("The file that this tournament was made with"),
}


def proposed_openings(ruleset: str) -> str:
    return BOOK if ruleset in FAIRER_WITH_A_BOOK else RANDOM


def _option_field(option: Option) -> forms.Field:
    field = forms.BooleanField if option.type is bool else forms.IntegerField
    return field(label=_(option.label), help_text=option.hint and _(option.hint), required=False)


def _yes_or_no(label: "StrOrPromise", yes: "StrOrPromise", no: "StrOrPromise") -> forms.Field:
    """Unlike a checkbox, it tells "no" from no answer."""
    choices = forms.RadioSelect(choices=[(True, yes), (False, no)])
    return forms.NullBooleanField(label=label, widget=choices, required=False)


class TermsForm(DeadlineForm):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"maxlength": 100}))
    description = forms.CharField(
        label=_("Description"), required=False, widget=forms.Textarea({"rows": 2})
    )
    ruleset = forms.CharField(label=_("Ruleset"), widget=forms.Select(choices=ruleset_choices()))
    format = forms.CharField(label=_("Format"))
    time_control = forms.CharField(
        label=_("Time control"),
        help_text=_("100ms or 2s for each move, or 10s+100ms for a bank with an increment."),
    )
    games_per_match = forms.IntegerField(
        label=_("Games in a match"),
        help_text=_("An even number: each opening is played from both seats."),
    )
    openings = forms.CharField(
        label=_("Openings"),
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
        help_text=_(
            "The book gives both seats an even chance. This matters most in Omweso, where random "
            "moves favour South."
        ),
    )
    opening_plies = forms.IntegerField(
        label=_("Opening plies"),
        required=False,
        help_text=_(
            "How many moves begin each pair of games. Leave it empty for the usual number, and "
            "with the book."
        ),
    )
    fresh = forms.BooleanField(
        label=_("Start a new process for each game"),
        required=False,
        help_text=_("Slower, but a bot remembers nothing from one game to the next."),
    )
    rated = _yes_or_no(
        _("Effect on ratings"),
        _("Rated: its games count for ratings"),
        _("Unrated: its games change no rating"),
    )
    proposed_for = forms.CharField(required=False, widget=forms.HiddenInput)
    """The ruleset and time control for which the organiser has already chosen `rated`."""
    admission = forms.CharField(
        label=_("Who may enter"), widget=forms.RadioSelect(choices=Tournament.Admission.choices)
    )
    entries_per_person = forms.IntegerField(label=_("Entries for each person"), required=False)
    deadline = DeadlineField(
        label=_("Deadline"),
        required=False,
        help_text=_("Optional. Entries close, and each bot’s active version is frozen."),
    )
    starts_at_deadline = forms.BooleanField(
        label=_("Start by itself at the deadline"), required=False
    )

    seeding = forms.CharField(
        label=_("Seeding"),
        required=False,
        widget=forms.Select(choices=[("", _("The usual")), *Tournament.Seeding.choices]),
        help_text=_(
            "The usual is by rating. A stage follows the previous standings, and a gauntlet its "
            "list."
        ),
    )
    hidden = forms.BooleanField(
        label=_("Hide the results until I reveal them"),
        required=False,
        help_text=_("For a final that is played in advance, and shown at a ceremony."),
    )
    requires_sources = forms.BooleanField(
        label=_("Require sources"),
        required=False,
        help_text=_(
            "You can then compare the entrants’ code for copies. Authors are told before they "
            "enter, so choose this first."
        ),
    )
    previous: "forms.ModelChoiceField[Tournament]" = forms.ModelChoiceField(
        Tournament.objects.none(),
        label=_("Previous stage"),
        required=False,
        empty_label=_("None: it has its own entrants"),
    )
    advance = forms.IntegerField(
        label=_("How many advance"),
        required=False,
        help_text=_("The first places of its standings."),
    )
    keeps_versions = _yes_or_no(
        _("Versions"),
        _("The same versions as in the previous stage"),
        _("Each bot’s latest version, at this stage’s deadline or start"),
    )
    starts_after_previous = forms.BooleanField(
        label=_("Start by itself when the previous stage ends"),
        required=False,
        help_text=_("With a deadline, it waits for both."),
    )

    far_from: str | None = None
    """The ladder's time control, when the form comes back to propose an unrated tournament."""
    unsent_openings = RANDOM
    """For a request that names none, and so never saw the proposal."""

    def __init__(self, *args: Any, club: Club | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if club:
            self.fields["admission"].widget.choices = list(CLUB_ADMISSIONS.items())
            self.fields["entries_per_person"].label = _("Entries for each team")
        self.fields.update({name: _option_field(option) for name, option in OPTIONS.items()})
        self.fields["openings"].widget.choices = [
            (name, label)
            for name, label in _OPENINGS.items()
            if name != FILE or self.initial.get("openings") == FILE
        ]

    def offer_previous(self, user: Visitor, club: Club | None) -> None:
        """The newest of the person's own club or site, and the one that is already chosen."""
        field = cast("forms.ModelChoiceField[Tournament]", self.fields["previous"])
        offered = access.tournaments(user).filter(club=club).order_by("-pk")
        if not access.manages(user, club.pk if club else None):  # A helper of this one event.
            offered = offered.filter(
                Q(helpers=user and user.pk) | Q(pk=self.initial.get("previous"))
            )
        field.queryset = offered = offered.distinct()
        shown = [
            *offered.exclude(status=Tournament.Status.CANCELLED)[:_MOST_PREVIOUS],
            *offered.filter(pk=small_number(self["previous"].value())),
        ]
        field.widget.choices = [
            ("", field.empty_label),
            *{
                each.pk: f"{each.name} · {each.get_status_display()} · #{each.pk}" for each in shown
            }.items(),
        ]

    def shows_contest_options(self) -> bool:
        """They are folded away, unless one is in use or at fault."""
        folded = (self[name] for name in ("seeding", "hidden", "requires_sources", "previous"))
        return any(field.value() or field.errors for field in folded)

    def book_rulesets(self) -> str:
        """For the script that makes the proposal follow the chosen ruleset."""
        return " ".join(sorted(FAIRER_WITH_A_BOOK))

    def formats(self) -> list[tuple[str, FormatText, list[forms.BoundField]]]:
        return [
            (name, format_text(name), [self[option.name] for option in format.options])
            for name, format in FORMATS.items()
        ]

    def clean_ruleset(self) -> str:
        text: str = self.cleaned_data["ruleset"]
        return find_ruleset(text) or text

    def clean_format(self) -> str:
        text: str = self.cleaned_data["format"]
        return find_format(text) or text

    def terms(self) -> Terms:
        """Options of other formats, or of a stage, may be out of sight. They are then dropped."""
        format = FORMATS.get(self.cleaned_data["format"])
        unused = OPTIONS.keys() - {option.name for option in (format.options if format else ())}
        given = {name: self.cleaned_data.get(name) for name in COLUMNS if name not in unused}
        if given["rated"] is None:
            given["rated"] = self.initial["rated"]
        if previous := self.cleaned_data["previous"]:
            given |= {"previous_id": previous.pk, "admission": Tournament.Admission.ORGANISER.value}
        else:
            given |= dict.fromkeys(("advance", "keeps_versions", "starts_after_previous"))
        given["openings"] = given["openings"] or self.unsent_openings
        return Terms.from_columns(**{name: v for name, v in given.items() if v is not None})

    def propose_unrated(self) -> bool:
        """Once for each time control far from the ladder's. If True, show the form again."""
        ruleset = self.cleaned_data["ruleset"]
        time = input_checks.clean_time_control(self.cleaned_data["time_control"])
        is_new = self.cleaned_data["proposed_for"] != f"{ruleset} {time}"
        if not (self.cleaned_data["rated"] and is_new and is_far_from_ladder(ruleset, time)):
            return False
        self.far_from = ladder_time(ruleset)
        self.data = data = copy(self.data)
        data["rated"], data["proposed_for"] = "False", f"{ruleset} {time}"  # type: ignore[index]
        return True


class EditForm(TermsForm):
    admit_late = _yes_or_no(
        _("If you move the deadline"),
        _("Let late uploads in. Every author gets the extra time"),
        _(
            "Keep the versions that came in time. Only new entrants, and bots with no working "
            "version, get the extra time"
        ),
    )

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        chosen = {
            "proposed_for": f"{tournament.ruleset} {tournament.time_control}",
            "previous": tournament.previous_id,
        }
        super().__init__(
            data, initial=Terms.of(tournament).columns() | chosen, club=tournament.club
        )
        self.unsent_openings = tournament.openings


class NewTournamentForm(TermsForm, PicksVersions):
    entrants = VersionsField(label=_("Entrants"), required=False)
    challenger = VersionsField(label=_("Challenger"), required=False)

    def versions(self) -> list[Version]:
        """A gauntlet's challenger is its first entrant."""
        chosen = self.cleaned_data
        if chosen["previous"]:
            return []
        first = chosen["challenger"] if chosen["format"] == "gauntlet" else []
        return list(dict.fromkeys([*first, *chosen["entrants"]]))
