from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from aloka_tournaments.clubs.rosters.headers import LINES_SEARCHED
from aloka_tournaments.clubs.rosters.layout import Layout, guess_layout, header_of
from aloka_tournaments.clubs.rosters.tables import Table

_ROLES = {
    "first_name": _("First name"),
    "last_name": _("Last name"),
    "name": _("Or the full name"),
    "email": _("E-mail"),
    "student_id": _("Student id"),
    "team": _("Team"),
}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("List of students"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )


class LayoutForm(forms.Form):
    """Its choices are those of the sheet and the header that the page shows."""

    def __init__(self, tables: list[Table], sheet: int, layout: Layout, data: Any = None) -> None:
        initial = {"sheet": sheet, "header_line": layout.header_line, **layout.columns}
        super().__init__(data, initial=initial)
        self._tables, self._sheet, self._layout = tables, sheet, layout
        table = tables[sheet]
        if len(tables) > 1:
            self._add("sheet", _("Sheet"), [(n, each.sheet) for n, each in enumerate(tables)])
        lines = [
            (line, f"{line}: {_short(', '.join(filter(None, cells)))}")
            for line, cells in table.rows[:LINES_SEARCHED]
        ]
        self._add("header_line", _("Header line"), [(0, gettext("No header")), *lines])
        columns = [("", gettext("Not used")), *_columns(table, layout.header_line)]
        for role, label in _ROLES.items():
            self._add(role, label, columns, required=False)

    def _add(self, name: str, label: Any, choices: list[Any], required: bool = True) -> None:
        self.fields[name] = forms.TypedChoiceField(
            label=label, choices=choices, coerce=int, empty_value=None, required=required
        )

    def chosen(self) -> tuple[int, Layout]:
        """With another sheet or another header, the columns are guessed again."""
        data = self.cleaned_data
        if (sheet := data.get("sheet", self._sheet)) != self._sheet:
            return sheet, guess_layout(self._tables[sheet])
        if data["header_line"] != self._layout.header_line:
            guess = guess_layout(self._tables[sheet], data["header_line"])
            if guess.tells_who:
                return sheet, guess
        columns = {role: data[role] for role in _ROLES if data[role] is not None}
        return sheet, Layout(data["header_line"], columns)


def _columns(table: Table, header_line: int) -> list[tuple[int, str]]:
    """Each is called by its header, or else by its first value."""
    names: dict[int, str] = {}
    below = (cells for line, cells in table.rows if line > header_line)
    for cells in (header_of(table, header_line), *below):
        for column, cell in enumerate(cells):
            if cell:
                names.setdefault(column, cell)
    return [(column, f"{column + 1}: {_short(names[column])}") for column in sorted(names)]


def _short(text: str) -> str:
    return Truncator(text).chars(50)
