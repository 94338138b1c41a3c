"""The passages that two works share, each with a few lines around it."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple
from urllib.parse import urlencode

from aloka.pages.common.source_text import MOST_FILE_LINES
from aloka.pages.similarity.highlighting import highlight
from aloka_tournaments.bots.version_files import files_of
from aloka_tournaments.comparisons.works import Work
from aloka_tournaments.similarity.code_files import code_of
from aloka_tournaments.similarity.fingerprints import given_hashes, unpack
from aloka_tournaments.similarity.passages import Place, common_lines, passages

_CONTEXT = 2
_MOST_ROWS = 3000
"""Of each side, shared among its passages."""


class Row(NamedTuple):
    number: int
    html: str
    is_alike: bool


class Excerpt(NamedTuple):
    work: Work
    place: Place
    url: str
    rows: list[Row]
    is_cut: bool


def side_by_side(first: Work, second: Work, common: bytes) -> list[tuple[Excerpt | None, ...]]:
    """None stands for an excerpt that the reader may not see."""
    texts = [code_of(files_of(work.version)).texts for work in (first, second)]
    usual = given_hashes().union(unpack(common))
    found = passages(texts[0], texts[1], usual)
    sides = [
        _excerpts(work, texts[side], [passage[side] for passage in found], usual)
        for side, work in enumerate((first, second))
    ]
    return list(zip(*sides, strict=True))


def _excerpts(
    work: Work, texts: Mapping[str, str], places: list[Place], usual: Set[int]
) -> Sequence[Excerpt | None]:
    if not work.is_readable:
        return [None] * len(places)
    paths = sorted({place.path for place in places})
    files = [(path, texts[path].removesuffix("\n").split("\n")[:MOST_FILE_LINES]) for path in paths]
    lines = dict(zip(paths, highlight(files), strict=True))
    unmarked = {path: common_lines(path, texts[path], usual) for path in paths}
    excerpts = []
    for place in places:
        html, start = lines[place.path], max(place.first - _CONTEXT, 1)
        end = min(place.last + _CONTEXT, start + _MOST_ROWS // len(places), len(html))
        marked = set(range(place.first, place.last + 1)) - unmarked[place.path]
        rows = [Row(n, html[n - 1], n in marked) for n in range(start, end + 1)]
        url = f"{work.url}?{urlencode({'file': place.path})}#L{place.first}"
        excerpts.append(
            Excerpt(work, place, "" if work.origin == "house" else url, rows, end < place.last)
        )
    return excerpts
