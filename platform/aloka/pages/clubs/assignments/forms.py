"""What staff fill in. The services check the values, in the same words for the API."""

from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from aloka.pages.common.deadline_form import DeadlineField, DeadlineForm
from aloka.pages.common.game_terms import ruleset_choices, ruleset_title
from aloka.pages.common.numbers import small_number
from aloka.templatetags.assignment_parts import as_points
from aloka_engines.spelling import LONGEST_VALUE, tidy
from aloka_tournaments import input_checks
from aloka_tournaments.arena.bot_arguments import HOUSE_NAMES, HOUSE_PREFIX
from aloka_tournaments.clubs.assignments import misjudging, terms
from aloka_tournaments.clubs.assignments.decisions import REASON_LENGTH
from aloka_tournaments.clubs.assignments.terms import CheckTerms, Terms
from aloka_tournaments.clubs.assignments.typed_numbers import read_percentage
from aloka_tournaments.models import Assignment, Check, Club
from aloka_tournaments.refusals import RefusedError

_OPPONENTS_LISTED = 200
_ROW_FIELDS = ("opponent", "games", "pass_mark", "points", "check")


@dataclass(frozen=True)
class CheckRow:
    """As it is typed."""

    opponent: str = "house:greedy"
    games: str = "40"
    pass_mark: str = "60"
    points: str = "5"
    check: str = ""

    @classmethod
    def of(cls, check: Check) -> "CheckRow":
        opponent, percent = check.opponent, round(100 * check.pass_mark, 12)
        is_named = opponent and opponent.bot.is_house and opponent.bot.active_version == opponent
        return cls(
            opponent.bot.name if opponent and is_named else str(check.opponent_id or ""),
            str(check.games),
            number_format(f"{percent:.12f}".rstrip("0").rstrip(".")) + "%" * (0 < percent <= 1),
            as_points(check.points),
            str(check.pk),
        )

    def read_mark(self) -> tuple[int, float]:
        games = small_number(tidy(self.games[:LONGEST_VALUE]))
        input_checks.check_games(games, settings.ALOKA_MAX_MATCH_GAMES, "games")
        return games, read_percentage(self.pass_mark)

    def odds(self) -> dict[str, Any]:
        try:
            mark = self.read_mark()
        except RefusedError as refusal:
            return {"refusal": str(refusal)}
        found = {
            "above": misjudging.wrongly_failed(*mark),
            "below": misjudging.wrongly_passed(*mark),
        }
        return {
            name: {"score": 100 * mistake.true_score, "chance": 100 * mistake.chance}
            for name, mistake in found.items()
            if mistake
        }


class AssignmentForm(DeadlineForm):
    name = forms.CharField(
        label=_("Name"), widget=forms.TextInput({"maxlength": terms.NAME_LENGTH})
    )
    ruleset = forms.CharField(label=_("Ruleset"), widget=forms.Select(choices=ruleset_choices()))
    time_control = forms.CharField(
        label=_("Time control"),
        help_text=_("100ms or 2s for each move, or 10s+100ms for a bank with an increment."),
    )
    statement = forms.CharField(
        label=_("Statement"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9}),
        help_text=_("In Markdown: # heading, **bold**, `code`, [link](https://…), lists, tables."),
    )
    deadline = DeadlineField(label=_("Deadline"))
    late_days = forms.IntegerField(
        label=_("Accept late work for (days)"),
        required=False,
        help_text=_(
            "All grades wait for the end of these days. "
            "With 0, nothing is accepted after the deadline."
        ),
    )
    late_penalty = forms.IntegerField(
        label=_("Penalty for each day (%)"),
        required=False,
        help_text=_("A day that has begun counts as a whole one."),
    )
    is_published = forms.BooleanField(label=_("Show it to the students"), required=False)

    def __init__(self, data: QueryDict | None, club: Club, old: Assignment | None = None) -> None:
        self._club = club
        self._old_checks = list(old.checks.select_related("opponent__bot")) if old else []
        if old:
            initial = Terms.of(old).columns()
        else:
            initial = {name: getattr(Terms, name, None) for name in terms.COLUMNS}
        super().__init__(data, initial=initial)
        self.rows = [CheckRow.of(check) for check in self._old_checks] or [CheckRow()]
        if data is not None:
            typed = zip_longest(*map(data.getlist, _ROW_FIELDS), fillvalue="")
            # One too many is enough for the service to refuse them.
            self.rows = [CheckRow(*row) for row in islice(typed, terms.MOST_CHECKS + 1)]

    def opponents(self) -> dict[str, dict[str, str]]:
        """Labels by value, in groups."""
        house = {HOUSE_PREFIX + name: HOUSE_PREFIX + name for name in HOUSE_NAMES}
        active = terms.possible_opponents(self._club).filter(active_for__isnull=False)
        staff = self._club.members.filter(is_staff=True).values("user")
        listed = active.filter(bot__owner__in=staff).order_by("bot__name")[:_OPPONENTS_LISTED]
        chosen = [
            check.opponent
            for check in self._old_checks
            if check.opponent and CheckRow.of(check).opponent not in house
        ]
        own = {
            str(each.pk): f"{each} · {ruleset_title(each.bot.ruleset)}"
            for each in (*chosen, *listed)
        }
        groups = {gettext("House bots"): house, gettext("The staff’s bots"): own}
        return {label: group for label, group in groups.items() if group}

    def terms(self) -> Terms:
        """Raises `RefusedError`."""
        checks = []
        for number, row in enumerate(self.rows, 1):
            with terms.naming_check(number):
                pk = small_number(row.check) or None
                checks.append(CheckTerms(row.opponent, *row.read_mark(), row.points, pk))
        given = {name: self.cleaned_data[name] for name in terms.COLUMNS}
        return Terms(**{name: v for name, v in given.items() if v is not None}, checks=checks)


class _ForTeamForm(forms.Form):
    whole_team = forms.BooleanField(label=_("For the whole team"), required=False, initial=True)


class ExtensionForm(DeadlineForm, _ForTeamForm):
    deadline = DeadlineField(
        label=_("New deadline"),
        required=False,
        help_text=_("Leave it empty to take the extension back."),
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        widget=forms.Textarea({"rows": 2, "maxlength": REASON_LENGTH}),
        help_text=_("The student will read it."),
    )


class GradeForm(ReasonForm, _ForTeamForm):
    points = forms.CharField(
        label=_("Points"),
        required=False,
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
        help_text=_("Leave it empty to go back to the grade from the games."),
    )
