"""The limits on games and matches. Those on programs are in `aloka_sandbox.limits`."""

from aloka_engines.time_control import TimeControl
from aloka_sandbox.limits import read_limit


def max_comment_chars() -> int:
    return read_limit("comment_chars", 200)


def max_local_games() -> int:
    return read_limit("local_games", 100_000)


def parse_time_control(text: str) -> TimeControl:
    """Raises `ValueError` for text that is no time control, or one past the limits."""
    return TimeControl.parse(
        text,
        max_move_seconds=read_limit("move_seconds", 60),
        max_bank_minutes=read_limit("bank_minutes", 30),
    )
