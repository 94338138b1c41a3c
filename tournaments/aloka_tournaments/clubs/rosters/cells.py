"""One cell of a roster, as spreadsheets and people write it."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from aloka_engines.spelling import fold_accents, tidy
from aloka_tournaments.refusals import RefusedError

_NOTHING = re.compile(r"[-?./]*|#?n/a|na|null|none|nan|neant|aucune?")
_NO_TEAM = re.compile(r"(no|not in a|aucune?|sans|pas de|pas d'|hors) ?(group|team|equipe)e?s?")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+)E\+?|E\+)(\d{1,3})", re.IGNORECASE)
_THOUSANDS = re.compile(r"([1-9]\d{0,2}(?:[ ,']\d{3})+|[1-9]\d{0,2}(?:\.\d{3}){2,})(?:[.,]00?)?")
_WHOLE = re.compile(r"(\d+)[.,]0{1,2}")
# Moodle's grading sheet numbers the students anew for each assignment.
_NOT_AN_ID = re.compile(r"Participant ?\d+")
_ADDRESS = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>]*?)>?[;,]?", re.IGNORECASE)


def read_text(cell: str) -> str:
    """Without the formula that keeps a spreadsheet from changing it."""
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] if kept else cell


def read_student_id(cell: str) -> str:
    text = _value(cell)
    if grouped := _THOUSANDS.fullmatch(text):
        return re.sub(r"\D", "", grouped[1])
    if number := _SCIENTIFIC.fullmatch(text):
        first, decimals, exponent = number[1], number[2] or "", int(number[3])
        if len(decimals) >= exponent and not decimals[exponent:].strip("0"):
            return first + decimals[:exponent]  # No digit is lost.
        message = _(
            "A spreadsheet has rounded the student id to “%(id)s”. Export the ids again, as text."
        )
        raise RefusedError(message % {"id": text})
    return "" if _NOT_AN_ID.fullmatch(text) else text


def read_email(cell: str) -> str:
    text = _value(cell)
    address = found[1] if (found := _ADDRESS.fullmatch(text)) else text
    try:
        if address:
            validate_email(address)
    except ValidationError:
        raise RefusedError(_("“%(text)s” is not an e-mail address.") % {"text": text}) from None
    return address


def read_team(cell: str) -> str:
    value = _value(cell)
    if not value or _NO_TEAM.fullmatch(fold_accents(value)):
        return ""
    return value if value.isdigit() else read_text(cell)


def _value(cell: str) -> str:
    text = tidy(read_text(cell))
    if whole := _WHOLE.fullmatch(text):
        return whole[1]
    return "" if _NOTHING.fullmatch(fold_accents(text)) else text
