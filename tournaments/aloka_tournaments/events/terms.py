"""What an organiser decides about a tournament, and the checks on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, Self

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_engines.referee.pairs import MAX_OPENING_PLIES
from aloka_engines.spelling import find_choice
from aloka_tournaments import input_checks
from aloka_tournaments.arena.openings import FILE, RANDOM
from aloka_tournaments.formats import FORMATS, OPTIONS
from aloka_tournaments.formats.options import Value
from aloka_tournaments.models import Tournament
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_description, clean_name


@dataclass(frozen=True)
class Terms:
    """What the organiser decides."""

    name: str
    ruleset: str = "awale"
    format: str = "round-robin"
    time_control: str = "100ms"
    games_per_match: int = 2
    opening_plies: int | None = None
    fresh: bool = False
    options: Mapping[str, Value] = field(default_factory=dict)
    """Those of the format, by name."""
    description: str = ""
    admission: str = Tournament.Admission.ORGANISER
    entries_per_person: int = 1
    deadline: datetime | None = None
    starts_at_deadline: bool = True
    rated: bool = True
    openings: str = RANDOM
    seeding: str = ""
    hidden: bool = False
    requires_sources: bool = False
    previous_id: int | None = None
    advance: int | None = None
    keeps_versions: bool = True
    starts_after_previous: bool = False

    @classmethod
    def from_columns(cls, **columns: Any) -> Self:
        options = {name: columns.pop(name) for name in OPTIONS if name in columns}
        return cls(**columns, options=options)

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls.from_columns(**{name: getattr(tournament, name) for name in COLUMNS})

    def columns(self) -> dict[str, Any]:
        """As `Tournament`, the form and the API have them: each option under its own name."""
        defaults = {name: option.default for name, option in OPTIONS.items()}
        values = {**vars(self), **defaults, **self.options}
        return {name: values[name] for name in COLUMNS}


COLUMNS = [*(each.name for each in fields(Terms) if each.name != "options"), *OPTIONS]


def clean_terms(
    terms: Terms, old_deadline: datetime | None = None, *, has_file: bool = False
) -> Terms:
    terms = replace(
        terms,
        ruleset=input_checks.clean_ruleset(terms.ruleset),
        format=input_checks.clean_format(terms.format),
        admission=_clean_admission(terms.admission),
        seeding=_clean_seeding(terms.seeding),
    )
    terms = _clean_stage(terms)
    input_checks.check_games(
        terms.games_per_match, settings.ALOKA_MAX_MATCH_GAMES, "games_per_match"
    )
    if terms.opening_plies is not None and not 0 <= terms.opening_plies <= MAX_OPENING_PLIES:
        message = _("An opening has 0 to %(limit)d plies.") % {"limit": MAX_OPENING_PLIES}
        raise RefusedError(message, "opening_plies")
    _check_format_options(terms)
    if not 1 <= terms.entries_per_person <= settings.ALOKA_MAX_ENTRANTS:
        message = _("Each person may have from 1 to %(limit)d entries.")
        raise RefusedError(message % {"limit": settings.ALOKA_MAX_ENTRANTS}, "entries_per_person")
    if terms.deadline and terms.deadline != old_deadline and terms.deadline <= timezone.now():
        raise RefusedError(_("The deadline has already passed."), "deadline")
    if not (has_file and terms.openings == FILE):
        terms = replace(terms, openings=input_checks.clean_openings(terms.openings, terms.ruleset))
    return replace(
        terms,
        name=clean_name(terms.name, 100),
        description=clean_description(terms.description, 2000),
        time_control=input_checks.clean_time_control(terms.time_control),
    )


def _clean_admission(text: str) -> str:
    known = Tournament.Admission.values
    if name := find_choice(text, known, {"organizer": Tournament.Admission.ORGANISER.value}):
        return name
    message = _("Admission must be one of %(choices)s.")
    raise RefusedError(message % {"choices": ", ".join(known)}, "admission")


def _clean_seeding(text: str) -> str:
    known = Tournament.Seeding.values
    name = find_choice(text, known, {"ratings": "rating", "elo": "rating", "list": "listed"})
    if name or not text.strip():
        return name or ""
    message = _("Seeding must be one of %(choices)s.")
    raise RefusedError(message % {"choices": ", ".join(known)}, "seeding")


def _clean_stage(terms: Terms) -> Terms:
    if terms.previous_id is None:
        if terms.advance is not None or terms.starts_after_previous or not terms.keeps_versions:
            raise RefusedError(
                _("Name the previous stage that its entrants come from."), "previous"
            )
        return terms
    if not 2 <= (terms.advance or 0) <= settings.ALOKA_MAX_ENTRANTS:
        message = _("Say how many entrants advance from the previous stage: from 2 to %(limit)d.")
        raise RefusedError(message % {"limit": settings.ALOKA_MAX_ENTRANTS}, "advance")
    if terms.admission != Tournament.Admission.ORGANISER:
        message = _("A stage takes its entrants from the previous one, so authors cannot enter it.")
        raise RefusedError(message, "admission")
    # It then waits for both the previous stage and the deadline.
    return replace(terms, starts_at_deadline=True) if terms.starts_after_previous else terms


def _check_format_options(terms: Terms) -> None:
    for name, value in terms.options.items():
        option = OPTIONS[name]
        if value is option.default:
            continue
        if option not in FORMATS[terms.format].options:
            raise RefusedError(_(option.misplaced), name)
        if option.type is int and not 1 <= (value or 0) <= settings.ALOKA_MAX_ENTRANTS:
            raise RefusedError(_(option.out_of_range), name)
