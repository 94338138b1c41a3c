"""Reads points and pass marks, for the forms and the API."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from aloka_engines.spelling import LONGEST_VALUE, tidy
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import storable

MOST_POINTS = 1000
"""For one check."""
_NUMBER = r"(\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})"


def read_points(typed: object, most: int = MOST_POINTS, field: str = "points") -> Decimal:
    found = re.fullmatch(rf"{_NUMBER} ?(?:pts?|points?)?", _tidy(typed), re.ASCII)
    # With three decimals, `1,000` could mean a thousand.
    if found and not re.search(r",\d{3}", found[1]):
        points = _decimal(found[1])
        if points <= most and points == round(points, 2):
            return round(points, 2)
    message = _(
        "Points are a number from 0 to %(limit)d, with at most two decimals. “%(text)s” is not."
    )
    raise RefusedError(message % {"limit": most, "text": _quoted(typed)}, field)


def read_percentage(typed: object) -> float:
    """A pass mark as the form takes it, from 0 to 1."""
    found = re.fullmatch(rf"{_NUMBER} ?(%?)", _tidy(typed), re.ASCII)
    if not found or (number := _decimal(found[1])) > 100:
        message = _("A pass mark is a percentage from 0 to 100. “%(text)s” is not.")
        raise RefusedError(message % {"text": _quoted(typed)}, "pass_mark")
    if 0 < number <= 1 and not found[2]:
        message = _("“%(text)s” could be a percentage or a fraction. Write a percentage, with %%.")
        raise RefusedError(message % {"text": _quoted(typed)}, "pass_mark")
    return float(number / 100)


def _tidy(typed: object) -> str:
    return tidy(str(typed)[:LONGEST_VALUE]).lower()


def _decimal(digits: str) -> Decimal:
    return Decimal(digits.replace(",", "."))


def _quoted(typed: object) -> str:
    return storable(str(typed)[:40])
