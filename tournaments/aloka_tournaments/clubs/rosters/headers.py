"""What the columns of a roster are called, in English and in French."""

import re
from collections.abc import Sequence

from aloka_engines.spelling import fold_accents, tidy

LINES_SEARCHED = 50
"""How far down the header may be, not counting blank lines."""

_LONGEST_HEADER = 60
_STUDENT = "(?:student|etudiante?|eleve|etu|etud|apprenant|participant)s?"
_OF_STUDENT = f"(?:(?:del|de|du|d)?{_STUDENT})"
_NUMBER = "(?:id|number|num|no|nr|n|numero|code|identifiant|identifier)"
_MAIL = "(?:e?mail|courriel|mel)s?"

# Headers are matched without case, accents, spaces or punctuation. For each role, the first
# pattern that some column fits is taken: a "Team" wins over a "Group".
_PATTERNS = {
    "first_name": [f"(?:first|given|fore|other)names?|first|prenoms?(?:usuel|{_OF_STUDENT})?"],
    "last_name": [
        "(?:last|family|sur)names?|last|nomdefamille|nomdusage|nomusuel",
        "nompatronymique|nomdenaissance",
    ],
    "name": [
        "fullnames?|nomcomplet|noms?(?:et)?prenoms?|prenoms?(?:et)?noms?"
        "|(?:last|sur)(?:name)?(?:and)?first(?:name)?|first(?:name)?(?:and)?(?:last|sur)(?:name)?",
        f"(?:{_STUDENT})?names?|nameof{_STUDENT}|noms?{_OF_STUDENT}?",
        _STUDENT,
    ],
    "email": [
        f"(?:{_STUDENT}|adressede|adresse)?{_MAIL}(?:address|id|{_OF_STUDENT})?|adresseelectronique",
        f".*{_MAIL}(?:institution|universit|etablissement).*|(?:institution|universit|school).*{_MAIL}.*",
        f"(?!.*(?:parent|tut|teacher|enseignant|advis|guardian)).*(?:email|courriel|adressemail).*|{_MAIL}perso.*",
    ],
    "student_id": [
        f"{_STUDENT}(?:id)?{_NUMBER}|{_NUMBER}{_OF_STUDENT}|idnumber|numerodidentification"
        f"|(?:{_NUMBER}(?:de)?)?matricule{_OF_STUDENT}?|sisuserid|sid"
        "|(?:reg|registration|matric|matriculation|roll|index|admission)(?:no|number|id)",
        "id|(?:code)?(?:nip|ine|apogee|permanent)|codetu|etudid|userid",
        "identifiant",
    ],
    "team": [
        f"(?:project)?teams?(?:name|{_NUMBER})?|(?:nom|{_NUMBER})?(?:del|d)?equipes?|binomes?|trinomes?",
        f"(?:project)?groups?(?:name|{_NUMBER})?|(?:nom|{_NUMBER})?(?:du|de)?groupes?(?:(?:de)?projet)?",
    ],
}
_COMPILED = {role: list(map(re.compile, patterns)) for role, patterns in _PATTERNS.items()}


def guess_columns(cells: Sequence[str]) -> dict[str, int]:
    """The column of each role that this row names, if it is a header."""
    words = [
        "" if len(cell) > _LONGEST_HEADER or _is_data(cell) else _letters(cell) for cell in cells
    ]
    columns: dict[str, int] = {}
    for role, patterns in _COMPILED.items():
        fits = (
            n for pattern in patterns for n, word in enumerate(words) if pattern.fullmatch(word)
        )
        if (column := next(fits, None)) is not None:
            columns[role] = column
    if "name" in columns and ("first_name" in columns) != ("last_name" in columns):
        if re.fullmatch(f"names?|noms?{_OF_STUDENT}?", words[columns["name"]]):
            # Beside "Prénom", "Nom" is the last name. Beside "Surname", "Name" is the first.
            columns["last_name" if "first_name" in columns else "first_name"] = columns.pop("name")
        else:
            columns = {role: n for role, n in columns.items() if not role.endswith("_name")}
    if "first_name" in columns and "last_name" in columns:
        columns.pop("name", None)
    return columns


def names_groups(header: str) -> bool:
    """As opposed to teams. Such groups may be whole classes."""
    return "group" in _letters(header)


def _letters(header: str) -> str:
    without_notes = re.sub(r"(?<=\w)\s*[(\[][^)\]]*[)\]]", "", tidy(header))
    return re.sub("[^a-z0-9]", "", fold_accents(without_notes).replace("#", "no"))


def _is_data(cell: str) -> bool:
    """An address, or a line that was split at the wrong separator."""
    return re.search(r"@|[;\t|]|,.*,|(?i:mail|courriel).*,|,.*(?i:mail|courriel)", cell) is not None
