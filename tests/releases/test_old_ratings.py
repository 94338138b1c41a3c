"""Today's fit gives the ratings that each release's own fit gave."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from aloka_tournaments.ratings.fit import fit_ratings
from tests.support.releases import COMMITS, releases, source_of_release

_OLD_FIT = """
import json, sys
from aloka_tournaments.ratings import fit
print(json.dumps([fit.__file__, fit.fit_ratings(json.load(sys.stdin)).estimates]))
"""


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["awale", "mweso"])
@pytest.mark.parametrize("name", COMMITS)
def test_the_games_of_a_release_get_its_ratings(name, ruleset, tmp_path):
    [release] = [each for each in releases() if each.folder.name == name]
    release.unpack_data(tmp_path)
    with closing(sqlite3.connect(next(tmp_path.glob("*.sqlite3")))) as database:
        columns = "south_id, north_id, south_wins, draws, north_wins"
        query = f"SELECT {columns} FROM tournaments_tally WHERE ruleset = ?"
        tallies = database.execute(query, [ruleset]).fetchall()
    environment = os.environ | {"PYTHONPATH": source_of_release(name, tmp_path / "source")}
    printed = subprocess.check_output(
        [sys.executable, "-c", _OLD_FIT], input=json.dumps(tallies), env=environment, text=True
    )
    where, old = json.loads(printed)
    new = fit_ratings(tallies).estimates
    assert where.startswith(str(tmp_path)) and len(old) == len(new) > 1
    for version, estimate in new.items():
        assert list(estimate) == pytest.approx(old[str(version)], abs=0.1)
