import pytest

from tests.support.archives import zip_of
from tests.support.servers import wait_for
from tests.support.similarity import copy_of, own_work

pytestmark = pytest.mark.slow


def test_a_worker_makes_the_report_that_a_client_polls_for(site):
    club = site.post("clubs", json={"name": "Copying 101"})["id"]
    check = {"opponent": "house:greedy", "games": 2, "pass_mark": 0.5, "points": 5}
    terms = {"club": club, "name": "One", "ruleset": "awale", "deadline": "2099-01-01T00:00Z"}
    assignment = site.post("assignments", json=terms | {"checks": [check]})["id"]
    versions = []
    for name, files in [("first-author", own_work(1)), ("second-author", copy_of(1))]:
        token = site.token(name)
        site.post(f"clubs/{club}/members", json={"user": name})
        version = site.upload(name, "bot.zip", zip_of(files), token=token, club=club)
        assert version["status"] == "ready"
        site.post(f"assignments/{assignment}/submissions", token, json={"version": version["id"]})
        versions.append(version["id"])

    def pairs():
        return site.get(f"assignments/{assignment}/similarity", site.organiser_token)["items"]

    best = wait_for(pairs, "the similarity report")[0]
    assert best["versions"] == versions
    assert best["score"] > 0.5
