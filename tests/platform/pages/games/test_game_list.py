import random
import re
from html import unescape
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aloka import access
from aloka.pages.common.game_terms import REASONS, RESULTS
from aloka.pages.games.search import GameFilter, find_games
from aloka_tournaments.bots.deleting import delete_bot
from aloka_tournaments.models import Game, Match
from tests.support.people import client_of


@pytest.fixture
def field(cast):
    """Three Awalé bots, one with two versions, and two Mweso bots, with games of every outcome."""
    awale = [cast.version(name) for name in ("a", "a", "b")] + [cast.version("c", owner=cast.other)]
    mweso = [cast.version(ruleset="mweso") for _ in range(2)]
    chance = random.Random(3)
    match = Match.objects.create(kind="ladder", first=awale[0], second=awale[1], seed=1, pairs=1)
    games = []
    for number in range(150):
        south, north = chance.sample(chance.choice([awale, awale, mweso]), 2)
        seats = {"south": south, "north": north, "south_bot": south.bot, "north_bot": north.bot}
        figures = dict.fromkeys(["seed", "opening_plies", "south_score", "north_score"], 0)
        outcome = {"result": chance.choice([*RESULTS]), "reason": chance.choice([*REASONS])}
        ruleset = south.bot.ruleset
        games.append(
            Game(match=match, number=number, ruleset=ruleset, **seats, **figures, **outcome)
        )
    Game.objects.bulk_create(games)
    return [version.bot for version in (*awale[1:], mweso[0])]


def passes(game, wanted):
    if wanted.reason not in ("", game.reason):
        return False
    if wanted.bot is None:
        return wanted.ruleset in ("", game.ruleset) and wanted.result in ("", game.result)
    views = [
        (game.south_bot_id, game.north_bot_id, {"S": "win", "N": "loss"}.get(game.result, "draw")),
        (game.north_bot_id, game.south_bot_id, {"N": "win", "S": "loss"}.get(game.result, "draw")),
    ]
    return any(
        own == wanted.bot and wanted.opponent in (None, other) and wanted.result in ("", result)
        for own, other, result in views
    )


def every_filter(field):
    a, b = field[0].pk, field[1].pk
    reasons = ["", "timeout"]
    for ruleset, result, reason in product(["", "mweso"], ["", *RESULTS], reasons):
        yield GameFilter(ruleset=ruleset, result=result, reason=reason)
    for opponent, result, reason in product([None, a, b], ["", "win", "draw", "loss"], reasons):
        yield GameFilter(a, opponent, result=result, reason=reason)


def listed(response):
    return [int(pk) for pk in re.findall(r'href="/games/(\d+)/"', response.text)]


def test_every_filter_finds_what_a_reading_of_all_games_finds(field):
    games = list(Game.objects.order_by("-id"))

    for wanted in every_filter(field):
        expected = [game for game in games if passes(game, wanted)]
        page = find_games(access.games(None), wanted, size=7)
        assert (page.games, page.has_older) == (expected[:7], len(expected) > 7), wanted


def plan_of(wanted, explain):
    with CaptureQueriesContext(connection) as queries:
        find_games(access.games(None), wanted, before=10**6)
    with connection.cursor() as cursor:
        cursor.execute(f"{explain} {queries[0]['sql']}")
        return [step[-1] for step in cursor.fetchall() if Game._meta.db_table in step[-1]]


def test_no_filter_walks_through_games_that_it_does_not_show(field):
    if connection.vendor == "sqlite":
        for wanted in every_filter(field):
            reads = plan_of(wanted, "EXPLAIN QUERY PLAN")
            is_range = re.compile(r"(COVERING INDEX|PRIMARY KEY) .*id<\?\)$").search
            assert {bool(is_range(read)) for read in reads} == {True}, (wanted, reads)
        return

    # PostgreSQL is tempted by the primary key when one kind of game is common.
    common = Game.objects.filter(south_bot=field[0]).values().first()
    copies = (common | {"id": None, "number": number} for number in range(1000, 4000))
    Game.objects.bulk_create(Game(**copy) for copy in copies)
    connection.cursor().execute(f"ANALYZE {Game._meta.db_table}")
    for wanted in (GameFilter(field[0].pk), GameFilter(ruleset="awale"), GameFilter(result="S")):
        reads = plan_of(wanted, "EXPLAIN")
        assert {"_pkey" in read for read in reads} == {False}, (wanted, reads)


def test_older_and_newer_walk_through_the_games_of_a_filter(field, client):
    wanted = GameFilter(field[0].pk)
    expected = [game.pk for game in Game.objects.order_by("-id") if passes(game, wanted)]

    def walk(response, way):
        pages = [response]
        while link := re.search(f'rel="{way}" href="([^"]+)"', pages[-1].text):
            pages.append(client.get(f"/games/{unescape(link[1])}"))
        return pages

    down = walk(client.get("/games/", {"bot": field[0].pk}), "next")
    up = walk(down[-1], "prev")

    assert len(down) > 2
    assert [pk for page in down for pk in listed(page)] == expected
    assert [pk for page in reversed(up) for pk in listed(page)] == expected


def test_losses_are_told_from_the_bots_side(field, client):
    query = {"bot": field[1].pk, "opponent": field[2].pk, "result": "loss"}

    response = client.get("/games/", query)

    assert response.text.count(">Lost<") == len(listed(response)) > 0
    assert ">Won<" not in response.text
    for value in query.values():
        assert f'<option value="{value}" selected>' in response.text


def test_filters_that_no_longer_apply_are_dropped(field, client):
    a, mweso_bot = field[0].pk, field[3].pk
    stale = {"bot": a, "opponent": mweso_bot, "result": "S", "ruleset": "mweso"}

    assert listed(client.get("/games/", stale)) == listed(client.get("/games/", {"bot": a}))
    assert listed(client.get("/games/?result=loss&opponent=1")) == listed(client.get("/games/"))


def test_ones_own_bots_come_first_and_a_deleted_one_only_when_chosen(cast, field):
    client, gone = client_of(cast.other), field[1]
    delete_bot(gone)

    page = client.get("/games/").text

    assert f'<optgroup label="My bots"><option value="{field[2].pk}">c' in page
    assert "b (owner)" not in page
    assert "selected>b (owner)" in client.get("/games/", {"bot": gone.pk}).text


@pytest.mark.parametrize(
    "query",
    [
        "bot=x",
        "bot=9999",
        f"bot={2**64}",
        "before=-1",
        f"after={2**70}",
        "reason=%00",
        "ruleset=go",
    ],
)
def test_junk_is_not_found(db, client, query):
    assert client.get(f"/games/?{query}").status_code == 404


def test_empty_lists_say_what_to_do(db, client):
    assert "No games yet" in client.get("/games/").text
    assert "fewer filters" in client.get("/games/?reason=crash").text
