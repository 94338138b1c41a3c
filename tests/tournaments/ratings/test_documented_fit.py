"""The program in docs/ratings.md must keep reproducing the site's ratings."""

import re

import numpy as np
import pytest

from aloka_tournaments.ratings.fit import fit_ratings
from tests.support.parts import CHECKOUT


def run_program():
    page = (CHECKOUT / "docs" / "ratings.md").read_text(encoding="utf-8")
    program, output = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", page, re.S).groups()
    names = {}
    exec(program, names)
    return names["ratings"], output


def test_the_program_prints_what_the_page_shows(capsys):
    _, output = run_program()
    assert capsys.readouterr().out == output


@pytest.mark.parametrize("anchor", [None, 3])
def test_the_program_agrees_with_the_fit(anchor):
    ratings, _ = run_program()
    chance = np.random.default_rng(1)
    games = []
    for _ in range(600):
        south, north = chance.choice(12, 2, replace=False).tolist()
        luck = chance.logistic((south - north) / 2 + 0.3)
        games.append((south, north, 0.5 if abs(luck) < 0.2 else float(luck > 0)))

    rows = [(south, north, score == 1, score == 0.5, score == 0) for south, north, score in games]
    estimates = fit_ratings(rows, anchor=anchor).estimates
    reproduced = ratings(games, anchor)
    assert reproduced.keys() == estimates.keys()
    for version, estimate in estimates.items():
        assert reproduced[version] == pytest.approx((estimate.elo, estimate.margin), abs=0.1)
