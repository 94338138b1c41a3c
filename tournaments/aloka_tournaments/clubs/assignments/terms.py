"""What staff decide about an assignment, and the checks on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, Self

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_engines.spelling import LONGEST_VALUE, find_choice
from aloka_tournaments import input_checks
from aloka_tournaments.arena.bot_arguments import HOUSE_NAMES, HOUSE_PREFIX
from aloka_tournaments.bots import house, levels
from aloka_tournaments.clubs.assignments.typed_numbers import read_points
from aloka_tournaments.models import Assignment, Club, Version
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_name, storable

NAME_LENGTH = 100
STATEMENT_LENGTH = 50_000
MOST_CHECKS = 10
MOST_LATE_DAYS = 60


@dataclass(frozen=True)
class CheckTerms:
    opponent: int | str | None
    """A version's id, or a house bot's name."""
    games: int
    pass_mark: float
    points: Decimal | float | str
    pk: int | None = None
    """That of the check which this one edits."""


@dataclass(frozen=True)
class Terms:
    name: str
    ruleset: str
    deadline: datetime
    checks: Sequence[CheckTerms]
    time_control: str = "100ms"
    statement: str = ""
    late_days: int = 0
    late_penalty: int = 0
    is_published: bool = True

    @classmethod
    def of(cls, assignment: Assignment) -> Self:
        checks = [
            CheckTerms(each.opponent_id, each.games, each.pass_mark, each.points, each.pk)
            for each in assignment.checks.all()
        ]
        return cls(**{name: getattr(assignment, name) for name in COLUMNS}, checks=checks)

    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COLUMNS}


COLUMNS = [each.name for each in fields(Terms) if each.name != "checks"]


def possible_opponents(club: Club) -> QuerySet[Version]:
    """Those that all its members can see."""
    seen = Q(bot__club=None) | Q(bot__club=club) | Q(bot__club__is_private=False)
    working = Version.objects.filter(seen, status=Version.Status.READY, bot__is_deleted=False)
    return working.select_related("bot").defer("log")


def clean_terms(terms: Terms, club: Club, old: Terms | None = None) -> Terms:
    """Afterwards each opponent is a version's id."""
    ruleset = input_checks.clean_ruleset(terms.ruleset)
    if terms.deadline <= timezone.now() and not (old and terms.deadline == old.deadline):
        raise RefusedError(_("The deadline has already passed."), "deadline")
    if not 0 <= terms.late_days <= MOST_LATE_DAYS:
        message = _("Late work can be accepted for 0 to %(limit)d days.")
        raise RefusedError(message % {"limit": MOST_LATE_DAYS}, "late_days")
    if not 0 <= terms.late_penalty <= 100:
        raise RefusedError(_("The penalty is a percentage from 0 to 100."), "late_penalty")
    statement = storable(terms.statement).replace("\r\n", "\n").strip("\n")
    if len(statement) > STATEMENT_LENGTH:
        message = _("A statement may have at most %(limit)d characters.")
        raise RefusedError(message % {"limit": STATEMENT_LENGTH}, "statement")
    if not 1 <= len(terms.checks) <= MOST_CHECKS:
        message = _("An assignment has 1 to %(limit)d checks.")
        raise RefusedError(message % {"limit": MOST_CHECKS}, "checks")

    # One that can no longer play must not stop staff from changing something else.
    kept = {each.pk: each.opponent for each in old.checks} if old and old.ruleset == ruleset else {}
    checks = []
    for number, check in enumerate(terms.checks, 1):
        with naming_check(number):
            opponent = kept.get(check.pk)
            if opponent is None or str(opponent) != str(check.opponent):
                opponent = _find_opponent(check.opponent, ruleset, club)
            checks.append(_clean_check(replace(check, opponent=opponent)))
    return replace(
        terms,
        name=clean_name(terms.name, NAME_LENGTH),
        ruleset=ruleset,
        time_control=input_checks.clean_time_control(terms.time_control),
        statement=statement,
        checks=checks,
    )


@contextmanager
def naming_check(number: int) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        message = _("Check %(number)d: %(problem)s")
        raise RefusedError(message % {"number": number, "problem": refusal}, "checks") from None


def _clean_check(check: CheckTerms) -> CheckTerms:
    input_checks.check_games(check.games, settings.ALOKA_MAX_MATCH_GAMES, "games")
    if not 0 <= check.pass_mark <= 1:
        raise RefusedError(_("A pass mark is a number from 0 to 1, such as 0.6 for 60%."))
    return replace(check, points=read_points(check.points))


def _find_opponent(given: int | str | None, ruleset: str, club: Club) -> int:
    text = str(given or "")[:LONGEST_VALUE].strip()
    if not text:
        raise RefusedError(_("Choose an opponent."))
    if text.isascii() and text.isdigit():
        version = possible_opponents(club).filter(pk=int(text[:18])).first()
        if version is None:
            message = _("There is no working version %(id)s that this club can play against.")
            raise RefusedError(message % {"id": text[:20]})
    else:
        version = house.house_version(_house_name(text), ruleset)
    if version.bot.ruleset != ruleset:
        raise RefusedError(_("%(bot)s plays another ruleset.") % {"bot": version})
    levels.check_compiler(version.bot.name)
    return version.pk


def _house_name(text: str) -> str:
    full_names = {HOUSE_PREFIX + name: name for name in HOUSE_NAMES}
    if name := find_choice(text, HOUSE_NAMES, full_names):
        return name
    message = _("There is no house bot “%(name)s”. Choose from %(choices)s.")
    raise RefusedError(message % {"name": storable(text[:60]), "choices": ", ".join(full_names)})
