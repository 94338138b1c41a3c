"""What a ranking takes and gives. They are apart from it, since it loads numpy and scipy."""

from typing import NamedTuple


class Program(NamedTuple):
    key: int
    hashes: bytes
    authors: frozenset[str] = frozenset()
    is_reference: bool = False
    """It is compared with the others, but not with other references."""


class Pair(NamedTuple):
    first: int
    second: int
    """The reference, if the pair has one."""
    score: float
