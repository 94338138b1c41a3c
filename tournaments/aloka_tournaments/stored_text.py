"""Text from outside, made fit for the database."""

import unicodedata

from django.utils.translation import gettext as _

from aloka_tournaments.refusals import RefusedError

# Controls, halves of surrogate pairs, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and neither database takes half a surrogate pair."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def clean_name(text: str, longest: int, field: str = "name") -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not any(unicodedata.category(letter)[0] not in "CZ" for letter in name):
        raise RefusedError(_("The name is empty."), field)
    if len(name) > longest:
        raise RefusedError(
            _("A name may have at most %(limit)d characters.") % {"limit": longest}, field
        )
    if any(unicodedata.category(c) in _UNPRINTABLE or c in _REORDERING for c in name):
        raise RefusedError(_("A name cannot hold control characters."), field)
    return name


def one_line(text: str) -> str:
    words = unicodedata.normalize("NFC", storable(text)).split()
    return "".join(letter for letter in " ".join(words) if unicodedata.category(letter) != "Cc")


def clean_description(text: str, longest: int) -> str:
    description = storable(text).replace("\r\n", "\n").strip()
    if len(description) > longest:
        raise RefusedError(
            _("A description may have at most %(limit)d characters.") % {"limit": longest},
            "description",
        )
    return description
