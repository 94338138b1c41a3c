from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from aloka.accounts.api_tokens import issue_token
from aloka_tournaments.models import Game


@pytest.fixture
def get(client):
    def get(route, user=None, **query):
        headers = {"Authorization": f"Bearer {issue_token(user, 'test')}"} if user else {}
        response = client.get(f"/api/v1/{route}", query, headers=headers)
        return response.status_code, response.json()

    return get


def outcomes(game, versions):
    return {
        "drawn" if game.result == "draw" else "won" if game.result == seat else "lost"
        for seat, version in (("S", game.south_id), ("N", game.north_id))
        if version in versions
    }


def test_every_filter_agrees_with_a_look_at_each_game(cast, get):
    old, new, rival = cast.version("mine"), cast.version("mine"), cast.version(owner=cast.other)
    field, judge = [old, new, rival], lambda *_: cast.chance.choice(["S", "N", "draw"])
    cast.play(cast.tournament(field, games_per_match=4), judge=judge)
    event = cast.play(cast.tournament(field, games_per_match=4), judge=judge)
    games, match = list(Game.objects.order_by("pk")), event.matches.first()
    players = [
        ({"bot": old.bot_id}, {old.pk, new.pk}),
        ({"version": new.pk}, {new.pk}),
        ({"bot": old.bot_id, "version": old.pk, "ruleset": "Awalé"}, {old.pk}),
        ({"bot": rival.bot_id, "version": old.pk}, set()),
        ({"bot": old.bot_id, "ruleset": "mweso"}, set()),
    ]
    places = [{}, {"tournament": event.pk}, {"match": match.pk}]

    for (player, versions), place, outcome in product(
        players, places, ["", "won", "drawn", "lost"]
    ):
        expected = [
            game.pk
            for game in games
            if outcomes(game, versions) & ({outcome} if outcome else {"won", "drawn", "lost"})
            and all(getattr(game, f"{key}_id") == value for key, value in place.items())
        ]
        page = get("games", outcome=outcome, **player, **place)[1]
        assert ([game["id"] for game in page["items"]], page["count"]) == (expected, len(expected))

    ids = [game.pk for game in games]
    page = get("games", bot=old.bot_id, after=ids[3], offset=2, limit=5)[1]
    assert ([game["id"] for game in page["items"]], page["count"]) == (ids[6:11], len(ids))
    assert get("games", bot=old.bot_id, offset=2**62 - 1)[1]["items"] == []
    lost = get("games", version=new.pk, outcome="lost")
    assert lost[1]["count"] and get("games", version=new.pk, outcome=" Losses") == lost


def test_a_bad_filter_gets_a_sentence(cast, get):
    bot = cast.version().bot_id
    for query, status, words in [
        ({"outcome": "lost"}, 400, "needs a `bot` or a `version`"),
        ({"bot": bot, "outcome": "beaten\0"}, 400, "Choose from won, drawn, lost."),
        ({"bot": "mine"}, 422, "`bot` must be a whole number."),
        ({"bot": 0}, 404, "There is no bot 0."),
        ({"version": 10**30}, 404, "There is no version 1000"),
    ]:
        answer = get("games", **query)
        assert answer[0] == status and words in answer[1]["detail"]


def test_logs_go_only_to_their_owner_and_to_organisers(cast, get):
    mine = cast.version()
    game = cast.play(cast.tournament([mine, cast.version(owner=cast.other)])).games.get(south=mine)
    route = f"games/{game.pk}/logs"

    sent = "game awale S 1 100ms\n"
    assert get(route, cast.owner)[1]["items"] == [
        {"seat": "S", "bot_id": mine.bot_id, "log": "What South muttered.", "input": sent}
    ]
    readers = (cast.other, cast.organiser, cast.user("stranger"))
    seats = [[log["seat"] for log in get(route, user)[1]["items"]] for user in readers]
    assert (seats, get(route)[0]) == ([["N"], ["S", "N"], []], 401)


def test_a_candidate_is_listed_with_its_note_and_a_failure_only_for_its_owner(cast, client, get):
    old = cast.version("mine")
    form = {"bot": "mine", "activate": "false", "note": "Deeper"}
    headers = {"Authorization": f"Bearer {issue_token(cast.owner, 'test')}"}
    file = SimpleUploadedFile("a.py", b"print(1)\n")
    made = client.post("/api/v1/versions", form | {"file": file}, headers=headers).json()
    assert made["queue_position"] == 1
    cast.build(old.bot.versions.get(pk=made["id"]))
    cast.version("mine", ready=False)

    route, fields = f"bots/{old.bot_id}/versions", ("number", "active", "candidate", "note")
    listed = [tuple(version[field] for field in fields) for version in get(route)[1]["items"]]
    assert listed == [(2, False, True, "Deeper"), (1, True, False, "")]
    assert [get(route, user, number=3)[1]["count"] for user in (None, cast.owner)] == [0, 1]
