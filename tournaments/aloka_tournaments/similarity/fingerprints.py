"""A program's fingerprint: a hash for each *run* of tokens in it. It holds no code."""

import struct
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from aloka_sandbox.starters import STARTER_LANGUAGES, starter_files
from aloka_sandbox.starters.templates import TEMPLATES, template_files
from aloka_tournaments.similarity.code_files import code_of
from aloka_tournaments.similarity.tokens import FARTHEST, tokens_of

METHOD = 1
"""Raise it when the same files would get another fingerprint or score. Stored ones are redone."""
RUN = 10
"""A line or two. Shorter runs are in every program, and longer ones are broken by small edits."""
MOST_HASHES = 60_000

# Inside a run, a name is either new or the same as an earlier one. So `a = a + b` differs from
# `a = b + c`, whatever the names are.
_WITHIN_RUN = [
    bytes(0 if place < code <= FARTHEST else code for code in range(256)) for place in range(RUN)
]


class Fingerprint(NamedTuple):
    hashes: bytes
    remark: str = ""
    """`partial` if there was too much code, `no-code`, or `unreadable`."""


def hashes_of(codes: bytes) -> list[int]:
    """One for each token at which a whole run begins."""
    columns = (codes[place:].translate(table) for place, table in enumerate(_WITHIN_RUN))
    return list(map(zlib.crc32, map(bytes, zip(*columns, strict=False))))


def fingerprint(files: Mapping[str, bytes]) -> Fingerprint:
    code = code_of(files)
    found: dict[int, None] = {}
    for path, text in code.texts.items():
        found |= dict.fromkeys(hashes_of(tokens_of(path, text).codes))
    is_whole = code.is_whole and len(found) <= MOST_HASHES
    remark = "no-code" if not code.texts else "" if is_whole else "partial"
    return Fingerprint(pack(islice(found, MOST_HASHES)), remark)


@cache
def given_hashes() -> frozenset[int]:
    """Those of the starters and templates, which everybody may use."""
    given = [*map(starter_files, STARTER_LANGUAGES), *map(template_files, TEMPLATES)]
    return frozenset(each for files in given for each in unpack(fingerprint(files).hashes))


def pack(hashes: Iterable[int]) -> bytes:
    ordered = sorted(hashes)
    return struct.pack(f"<{len(ordered)}I", *ordered)


def unpack(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 4}I", packed)
