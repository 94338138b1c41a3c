"""Every route that can be read, before and after an entrant's texts are hidden."""

import io
import zipfile

import pytest
from django.db.models import Q

from aloka.accounts.models import User
from aloka_tournaments.models import Bot, Entry, Game, HumanGame, Match, Tournament, Version
from aloka_tournaments.moderation import hidden_texts
from tests.platform.test_routes import ask, build_world
from tests.support import route_world
from tests.support.routes import ROUTES

WORDS = {
    "name": "vilename",
    "author": "vileauthor",
    "description": "viletext",
    "comments": "viletalk",
}
READS = [line[0] for line in ROUTES if line[0].startswith("GET ")]


def make_offensive(names):
    bot = Bot.objects.get(pk=names["bot"])
    Bot.objects.filter(pk=bot.pk).update(name="vilename", description="viletext")
    Version.objects.filter(bot=bot).update(note="viletext")
    User.objects.filter(pk=bot.owner_id).update(username="vileauthor")
    kept = Entry.objects.exclude(bot_name="")
    kept.filter(bot=bot).update(bot_name="vilename")
    kept.filter(bot__owner=bot.owner_id).update(owner_name="vileauthor")
    Game.objects.filter(south_bot=bot).update(comments="viletalk\npolite")
    Game.objects.filter(north_bot=bot).update(comments="polite\nviletalk")
    lost = Q(south_bot=bot, result="N") | Q(north_bot=bot, result="S")
    Game.objects.filter(lost).update(reason="illegal", detail="It played 'viletalk'")
    Game.objects.filter(pk=names["game"]).update(result="N", reason="illegal", detail="viletalk")
    HumanGame.objects.update(comments=["", "viletalk"], detail="vilename played 'viletalk'")
    Tournament.objects.get(pk=names["judged"]).log.update(reason="Insulted by VileName")
    live = Game.objects.get(pk=names["game"])
    live_match = Match.objects.get(pk=names["live_match"])
    live_match.first = live.south
    live_match.save()


def text_of(answer):
    body = answer.body
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{answer.headers} {body.decode(errors='replace')}".lower()


def sightings(world, person):
    texts = ((request, text_of(ask(world, request, *person))) for request in READS)
    return {(request, word) for request, text in texts for word in WORDS.values() if word in text}


@pytest.mark.slow
def test_no_route_or_cache_shows_what_is_hidden_and_all_of_it_comes_back(db):
    world = build_world()
    make_offensive(world.names)
    world.publish_live_game = route_world.live_game_of(world.names)
    visitor, user, owner, _organiser = world.people
    entry = Entry.objects.get(tournament=world.names["finished"], bot=world.names["bot"])
    before = sightings(world, user)  # This also fills the caches.
    assert before >= {
        ("GET /tournaments/{running}/games.zip", "vilename"),
        ("GET /api/v1/games/{game}", "viletalk"),
        ("GET /matches/{live_match}/live/", "viletalk"),
        ("GET /games/{game}/", "viletalk"),
        ("GET /tournaments/{judged}/log/", "vilename"),
        ("GET /tournaments/{running}/", "vilename"),
        ("GET /ratings/awale/", "vileauthor"),
        ("GET /bots/{bot}/", "viletext"),
    }

    hidden_texts.hide(entry, WORDS, None, "vilename and vileauthor are insults")

    for person in (user, owner):
        assert sightings(world, person) == set()
    assert b"polite" in ask(world, "GET /games/{game}/", *visitor).body

    for text in hidden_texts.texts_in(entry.tournament).filter(tournament=entry.tournament):
        hidden_texts.show(text, entry.tournament, None)
    assert sightings(world, user) >= before
