"""How much may be asked of the site, and what it does unasked."""

import re
from collections.abc import Callable

from django.core.exceptions import ImproperlyConfigured

from aloka.common_settings import environment
from aloka_engines.rulesets.names import read_ruleset
from aloka_sandbox.limits import Limits
from aloka_tournaments.arena.limits import (
    max_comment_chars,
    max_run_seconds,
    max_starved_percent,
    max_trial_seconds,
    parse_time_control,
    trial_time_control,
)
from aloka_tournaments.arena.openings import BOOK, RANDOM, find_openings
from aloka_tournaments.ratings.scale import DEFAULT_BUDGET

try:
    # A bad one should stop the start, not a game.
    Limits.from_environment()
    max_comment_chars()
    max_run_seconds()
    max_starved_percent()
    max_trial_seconds()
    trial_time_control()
except ValueError as error:
    raise ImproperlyConfigured(str(error)) from error


def _by_ruleset(
    variable: str, things: str, default: str, clean: Callable[[str], object]
) -> tuple[str, dict[str, str]]:
    """From text such as `100ms,mweso=1s`: the usual value, and those of single rulesets."""
    values: dict[str, str] = {}
    try:
        # A comma between two digits is a decimal comma.
        for item in filter(str.strip, re.split(r"(?<!\d),|,(?!\d)", environment.text(variable))):
            name, _equals, value = item.rpartition("=")
            ruleset = name.strip() and read_ruleset(name.strip())
            if ruleset in values:
                raise ValueError(f"It gives two {things} for {ruleset or 'all rulesets'}.")
            values[ruleset] = str(clean(value))
    except ValueError as error:
        raise ImproperlyConfigured(f"{variable}: {error}") from error
    return values.pop("", default), values


def _openings(text: str) -> str:
    if (name := find_openings(text)) is None:
        raise ValueError(f"Openings are {RANDOM} or {BOOK}, not {text!r}.")
    return name


ALOKA_LADDER = environment.switch("ALOKA_LADDER", default=True)
ALOKA_LADDER_TIME, ALOKA_LADDER_TIMES = _by_ruleset(
    "ALOKA_LADDER_TIME", "times", "100ms", parse_time_control
)
ALOKA_LADDER_OPENINGS, ALOKA_LADDER_OPENINGS_BY_RULESET = _by_ruleset(
    "ALOKA_LADDER_OPENINGS", "kinds of opening", RANDOM, _openings
)
ALOKA_LADDER_BUDGET = environment.number("ALOKA_LADDER_BUDGET", DEFAULT_BUDGET)

ALOKA_MAX_UPLOADS_PER_HOUR = environment.limit("uploads_per_hour", 30)
ALOKA_MAX_REFUSED_UPLOADS_PER_HOUR = environment.limit("refused_uploads_per_hour", 60)
ALOKA_MAX_CHALLENGES_PER_HOUR = environment.limit("challenges_per_hour", 10)
ALOKA_MAX_CHALLENGE_GAMES = environment.limit("challenge_games", 100)
ALOKA_MAX_CHALLENGE_MOVE_SECONDS = environment.limit("challenge_move_seconds", 5)
ALOKA_MAX_TEST_GAMES = environment.limit("test_games", 20_000)
ALOKA_MAX_TESTS_AT_ONCE = environment.limit("tests_at_once", 3)
ALOKA_MAX_RUNS_PER_HOUR = environment.limit("runs_per_hour", 240)
ALOKA_MAX_DRAFTS = environment.limit("drafts", 20)
ALOKA_MAX_DRAFT_FILES = environment.limit("draft_files", 100)
ALOKA_MAX_DRAFT_KB = environment.limit("draft_kb", 4096)
ALOKA_MAX_HUMAN_GAMES_PER_HOUR = environment.limit("human_games_per_hour", 30)
ALOKA_MAX_ANALYSES_PER_HOUR = environment.limit("analyses_per_hour", 30)
ALOKA_MAX_POSITIONS_PER_HOUR = environment.limit("positions_per_hour", 1200)
ALOKA_MAX_HINTS_PER_HOUR = environment.limit("hints_per_hour", 600)
ALOKA_MAX_CLUB_MAILS_PER_DAY = environment.limit("club_mails_per_day", 2000)
ALOKA_MAX_ENTRANTS = environment.limit("entrants", 1024)
ALOKA_MAX_MATCH_GAMES = environment.limit("match_games", 1000)

ALOKA_KEEP_LOGS_DAYS = environment.number("ALOKA_KEEP_LOGS_DAYS", 30)

ALOKA_LEASE_SECONDS = environment.number("ALOKA_LEASE_SECONDS", 15, least=3)
