import pytest

from aloka.accounts.api_tokens import issue_token
from aloka_tournaments.models import Match
from aloka_tournaments.ratings.comparison import Sprt, compare_for_readers
from tests.support.challenges import challenge_active, newer_wins


@pytest.fixture
def post(client):
    def send(user, route="", **body):
        headers = {"Authorization": f"Bearer {issue_token(user, 'test')}"}
        return client.post(f"/api/v1/challenges{route}", body, "application/json", headers=headers)

    return send


def test_an_owner_starts_a_test_and_anyone_reads_its_verdict(cast, client, post):
    old, new = cast.version("Ana"), cast.version("Ana")
    terms = {"time_control": "20ms", "openings": "book", "adjudicate": True}

    made = post(cast.owner, version=new.pk, opponent=old.pk, games=2000, sprt=[0, 200], **terms)

    assert made.status_code == 201
    begun = terms | {"status": "running", "games": 0, "most_games": 2000, "points": [0, 0]}
    assert made.json().items() >= begun.items()
    cast.play(judge=newer_wins)
    found = client.get(f"/api/v1/challenges/{made.json()['id']}").json()
    listed = client.get("/api/v1/games", {"match": found["id"]}).json()
    games = len(listed["items"])
    counts = [0, 0, 0, 0, games // 2]
    assert (found["status"], found["games"], found["points"]) == ("finished", games, [games, 0])
    assert found["sprt"] == {"llr": Sprt(0, 200).llr(counts), "verdict": "H1"}
    assert found["elo"]["gap"] == compare_for_readers(counts).elo
    assert (found["detail"], found["promoted"]) == ("Ana v2 is stronger than Ana v1.", False)


def test_only_its_maker_or_an_organiser_stops_it(cast, post):
    for user in (cast.owner, cast.organiser):
        route = f"/{challenge_active(cast).pk}/stop"
        assert post(cast.other, route).status_code == 403
        assert [post(user, route).json()["status"] for _ in range(2)] == ["stopped"] * 2


def test_a_refusal_names_its_cause(cast, client, post, settings):
    settings.ALOKA_MAX_TESTS_AT_ONCE = 1
    mine, theirs = cast.version(), cast.version(owner=cast.other)
    good = {"version": mine.pk, "opponent": theirs.pk, "games": 2}

    for changes, status, cause in [
        ({"version": theirs.pk, "opponent": mine.pk}, 403, "your own"),
        ({"opponent": 999}, 404, "no version 999"),
        ({"sprt": [5]}, 400, "SPRT bounds"),
        ({"sprt": [0, 5, 10]}, 400, "SPRT bounds"),
        ({"sprt": []}, 400, "SPRT bounds"),
        ({"sprt": [0, float("inf")]}, 400, "SPRT bounds"),
        ({"sprt": "0\0,\ud800"}, 422, "SPRT bounds"),
        ({"sprt": {"elo0": 0}}, 422, "`sprt`"),
        ({"time_control": "soon"}, 400, "soon"),
        ({"time": "1s"}, 422, "no field `time`"),
    ]:
        refused = post(cast.owner, **good | changes)
        assert (refused.status_code, cause in refused.json()["detail"]) == (status, True), changes
    assert not Match.objects.exists()

    assert post(cast.owner, **good).json()["sprt"] is None
    assert post(cast.owner, **good, sprt="[0, 5]").status_code == 201
    refused = post(cast.owner, **good, sprt=[0, 5])
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    other = cast.tournament(2).matches.get()
    assert "no challenge" in client.get(f"/api/v1/challenges/{other.pk}").json()["detail"]
