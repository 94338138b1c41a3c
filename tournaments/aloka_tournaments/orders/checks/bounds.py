"""What all checks share."""

from aloka_sandbox.limits import KB, Limits

DETAIL_CHARS = 4000
_CUT = "\n[The text was cut here.]"


def require(is_true: object, complaint: str) -> None:
    if not is_true:
        raise ValueError(complaint)


def cut(text: str, most: int) -> str:
    """Long text is no proof of a lie, so it is cut and not refused."""
    return text if len(text) <= most else text[:most] + _CUT


def most_log_chars() -> int:
    """A log keeps both ends of what a process wrote, and one game or build may have several."""
    return 8 * Limits.from_environment().log_kb * KB
