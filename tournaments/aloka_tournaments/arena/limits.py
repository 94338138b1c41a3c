"""The limits on games and matches. Those on programs are in `aloka_sandbox.limits`."""

import os
from dataclasses import asdict

from aloka_engines.referee.game import STARVED_PERCENT
from aloka_engines.time_control import TimeControl
from aloka_sandbox.limits import Limits, read_limit

DEFAULT_TIME_CONTROL = "100ms"


def max_comment_chars() -> int:
    return read_limit("comment_chars", 200)


def max_starved_percent() -> int:
    return read_limit("starved_percent", STARVED_PERCENT)


def max_trial_seconds() -> int:
    return read_limit("trial_seconds", 10)


def max_run_seconds() -> int:
    return read_limit("run_seconds", 60)


def max_local_games() -> int:
    return read_limit("local_games", 100_000)


def max_openings() -> int:
    return read_limit("openings", 10_000)


def max_openings_mb() -> int:
    return read_limit("openings_mb", 20)


def max_move_seconds() -> int:
    return read_limit("move_seconds", 60)


def max_bank_minutes() -> int:
    return read_limit("bank_minutes", 30)


def limits_as_variables() -> dict[str, str]:
    """All that carrying out an order reads, for a worker that has none of the site's settings."""
    values = asdict(Limits.from_environment()) | {
        "comment_chars": max_comment_chars(),
        "starved_percent": max_starved_percent(),
        "trial_seconds": max_trial_seconds(),
    }
    return {f"ALOKA_MAX_{name.upper()}": str(value) for name, value in values.items()}


def parse_time_control(text: str) -> TimeControl:
    """Raises `ValueError` for text that is no time control, or one past the limits."""
    return TimeControl.parse(
        text,
        max_move_seconds=max_move_seconds(),
        max_bank_minutes=max_bank_minutes(),
    )


def stored_time_control(text: str) -> TimeControl:
    """Past no limit: it was checked when it was stored, and the limits may have changed since."""
    return TimeControl.read(text)


def trial_time_control() -> TimeControl:
    try:
        return parse_time_control(os.environ.get("ALOKA_TRIAL_TIME") or DEFAULT_TIME_CONTROL)
    except ValueError as error:
        raise ValueError(f"ALOKA_TRIAL_TIME: {error}") from error
