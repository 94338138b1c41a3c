"""Hidden tournaments of every format for the leak test, and all that can happen in them."""

import re
from types import SimpleNamespace

from aloka_tournaments.analysis.requests import request_analysis
from aloka_tournaments.bots import stopped_building
from aloka_tournaments.clubs.life_cycle import create_club
from aloka_tournaments.events import revealing, setting_up, starting
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.jobs.faults import record_fault
from aloka_tournaments.jobs.sweep import sweep
from aloka_tournaments.ladder import refitting
from aloka_tournaments.matches import dispatch, live_positions, slices
from aloka_tournaments.models import Game, Match, Version
from tests.support.routes import ROUTES


def start_events(cast, names):
    """In a public club, so that the site's organiser is one more outsider.

    The bot of `names` plays in them all. Two have revealed their first round.
    """
    # A test takes the cores that events leave, and that much cannot be hidden.
    dispatch.cancel(Match.objects.filter(pk=names["test"]))
    staff, helper = cast.user("federation"), cast.user("helper")
    club = create_club(staff.pk, "Federation", is_private=False)
    mine = Version.objects.get(pk=names["version"])
    field = [mine, *(cast.version(owner=staff) for _ in range(5))]

    def event(format, entrants=field, **terms):
        terms = Terms.from_columns(name=format, format=format, **terms)
        made = setting_up.create_tournament(staff.pk, terms, entrants, club=club)
        made.helpers.add(helper)
        return made

    def hidden(format, **terms):
        return starting.start(event(format, hidden=True, **terms))

    world = SimpleNamespace(cast=cast, helper=helper, mine=mine)
    world.final = cast.play(hidden("single-elimination", third_place=True), matches=2)
    swiss = cast.play(hidden("swiss"), matches=3)
    for tournament in (world.final, swiss):
        revealing.reveal(tournament, 1)
    world.to_the_end = [world.final, swiss, hidden("round-robin", groups=2)]
    world.halfway = [hidden("double-elimination"), hidden("gauntlet")]
    stage = {"previous_id": world.final.pk, "advance": 2, "starts_after_previous": True}
    world.later = event("round-robin", [], **stage)
    _settle(world)
    return world


def play_in_secret(world, secret):
    """Returns the ids that the route table's names have in each tournament."""
    cast, words = world.cast, {"moves": ["A", "a"], "comments": [secret] * 2, "detail": secret}
    for tournament in world.to_the_end:
        cast.play(tournament, reason="crash", **words)
    live = {}
    for tournament in world.halfway:
        cast.play(tournament, matches=1, starved=True, **words)
        playing, unserved, *others = tournament.matches.filter(state="queued").order_by("pk")
        slices.draw_up(cast.claim(playing))
        record = tournament.games.first().record().to_dict()
        live_positions.publish(playing.pk, {"number": 1, "first_is_south": True, "record": record})
        live[tournament] = playing.pk
        Match.objects.filter(pk=unserved.pk).update(queue="games.cobol")
        record_fault(unserved.title, secret, tournament.pk, secret)
    stalled, unbuilt = others
    Match.objects.filter(pk=stalled.pk).update(state=Match.State.STALLED)
    stopped_building.withdraw(unbuilt.second_id, secret, cast.claim(unbuilt).job)
    for game in Game.objects.filter(is_hidden=True, tournament=world.final):
        request_analysis(game, None)
    _settle(world)
    return [_names(world, each, live.get(each)) for each in world.to_the_end + world.halfway]


def _settle(world):
    sweep()
    refitting.refit(world.mine.bot.scale)


def _names(world, tournament, live_match):
    hidden = tournament.games.filter(is_hidden=True)
    game = hidden.filter(south=world.mine).last() or hidden.last()
    ids = {
        "tournaments|contests": tournament.pk,
        "entrants": tournament.entries.get(version=world.mine).pk,
        "matches": game.match_id,
        "games": game.pk,
    }
    # By their place in an address, so that a new route needs nothing here.
    table = " ".join(line[0] for line in ROUTES)
    names = {
        name: pk
        for folders, pk in ids.items()
        for name in re.findall(rf"/(?:{folders})/\{{(\w+)\}}", table)
    }
    return names | {"live_match": live_match or game.match_id, "open": world.later.pk}
