"""A whole class."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.coursework.disguises import Disguise, disguised, padded
from benchmarks.coursework.writing import Bot, barely_changed_starter, write_bot

LANGUAGES = ("python", "python", "c", "java")
_IDLE_SHARE = 0.15


class Coursework(NamedTuple):
    submissions: list[dict[str, bytes]]
    """The files of each team."""
    copies: set[frozenset[int]]
    """Pairs of places in `submissions`."""


def coursework(
    teams: int,
    seed: int,
    *,
    copies: int = 5,
    languages: Sequence[str] = LANGUAGES,
    more_disguises: Sequence[Disguise] = (),
) -> Coursework:
    """Every copy has all the usual disguises. Every second one is also padded, the rest split."""
    dice = random.Random(seed)
    originals: list[Bot] = []
    submissions = []
    for number in range(teams - copies):
        language = languages[number % len(languages)]
        if number >= copies and dice.random() < _IDLE_SHARE:
            submissions.append(barely_changed_starter(dice, language))
        else:
            originals.append(write_bot(dice, language))
            submissions.append(originals[-1].files(is_split=dice.random() < 0.2))
    for number in range(copies):
        more = [*more_disguises, padded] if number % 2 else more_disguises
        submissions.append(disguised(originals[number], dice, *more).files(is_split=not number % 2))
    places = dice.sample(range(teams), teams)
    return Coursework(
        [submissions[places.index(place)] for place in range(teams)],
        {frozenset((places[number], places[teams - copies + number])) for number in range(copies)},
    )
