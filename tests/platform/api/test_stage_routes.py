import pytest

from aloka.accounts.api_tokens import issue_token
from aloka_tournaments.events import life_cycle
from aloka_tournaments.models import Tournament


@pytest.fixture
def post(cast, client):
    headers = {"Authorization": f"Bearer {issue_token(cast.organiser, 'test')}"}

    def send(path="", **body):
        address = f"/api/v1/tournaments{path}"
        return client.post(address, body, content_type="application/json", headers=headers)

    return send


def test_groups_then_a_final(cast, client, post):
    field = [cast.version(ruleset="mweso").pk for _ in range(5)][::-1]
    made = post(name="Groups", ruleset="mweso", entrants=field, groups=2, seeding="listed").json()
    final = post(name="Final", format="knockout", previous=made["id"], advance=2).json()
    assert (final["ruleset"], final["seeding"], final["problem"]) == ("mweso", "listed", None)
    post(f"/{made['id']}/start")
    cast.play(Tournament.objects.get(pk=made["id"]))

    groups = client.get(f"/api/v1/tournaments/{made['id']}").json()
    started = post(f"/{final['id']}/start").json()

    assert groups["next_stages"] == [final["id"]]
    places = [(row["seed"], row["group"], row["place_in_group"]) for row in groups["standings"]]
    assert places == [(3, "B", 1), (5, "A", 1), (4, "A", 2), (2, "B", 2), (1, "A", 3)]
    assert [(row["seed"], row["version"]) for row in started["standings"]] == [
        (1, field[2]),
        (2, field[4]),
    ]


def test_a_stage_that_makes_no_sense_is_refused_with_the_cause(cast, post):
    heats = cast.tournament(4)
    stage = {"previous": heats.pk, "advance": 2}
    for terms, cause in [
        ({"previous": heats.pk}, "how many entrants advance"),
        (stage | {"advance": 1}, "from 2 to 1024"),
        (stage | {"advance": 10**30}, "from 2 to 1024"),
        (stage | {"advance": 5}, "is only 4"),
        (stage | {"previous": heats.pk + 1}, "There is no tournament"),
        (stage | {"ruleset": "mweso"}, "plays the ruleset awale"),
        (stage | {"admission": "public"}, "authors cannot enter"),
        (stage | {"entrants": [cast.version().pk]}, "none can be added"),
        (stage | {"groups": 2}, "groups can be at most 1"),
        (stage | {"groups": 0}, "from 1 group"),
        (stage | {"groups": 1, "format": "swiss"}, "Only a round robin"),
        (stage | {"seeding": "luck"}, "rating, listed"),
        ({"advance": 2}, "Name the previous stage"),
    ]:
        answer = post(name="Final", **terms)
        assert (answer.status_code, cause in answer.json()["detail"]) == (400, True), terms
    assert Tournament.objects.count() == 1


def test_the_answer_and_the_start_name_a_cancelled_previous_stage(cast, client, post):
    heats = cast.tournament(2)
    final = post(name="Final", previous=heats.pk, advance=2).json()["id"]
    life_cycle.cancel(heats)

    refusal = post(f"/{final}/start")
    shown = client.get(f"/api/v1/tournaments/{final}").json()

    assert (refusal.status_code, shown["status"]) == (400, "open")
    assert "was cancelled" in shown["problem"] == refusal.json()["detail"]
