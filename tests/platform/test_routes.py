"""Every route, tried as each kind of person. A new route fails here until it has its line."""

from datetime import timedelta
from html import escape
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from aloka.accounts.api_tokens import issue_token
from aloka.accounts.models import ApiToken, Invitation
from aloka_tournaments.analysis.requests import request_analysis
from aloka_tournaments.editor import drafts, runs
from aloka_tournaments.events import life_cycle
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.matches import challenges, human_games, live_positions
from aloka_tournaments.models import Bot, Draft, Fault, GameLog, HumanGame, Worker
from tests.support.cast import Cast

# What a visitor, another user, the owner and an organiser get.
OK, LOGIN, DENIED, HIDDEN = "ok", "login", 403, 404
ANYONE = (OK, OK, OK, OK)
USERS = (LOGIN, OK, OK, OK)
OWNER = (LOGIN, DENIED, OK, DENIED)
OWNER_UNSEEN = (LOGIN, HIDDEN, OK, HIDDEN)
OWNER_WITH_NO_BODY = (LOGIN, HIDDEN, 400, HIDDEN)
PLAYER = (HIDDEN, HIDDEN, OK, HIDDEN)
OWNER_AND_ORGANISERS = (LOGIN, DENIED, OK, OK)
ORGANISERS = (LOGIN, DENIED, DENIED, OK)
ADMINS = (LOGIN, LOGIN, LOGIN, LOGIN)

TERMS = {"name": "Open", "admission": "public"}

ROUTES = [
    ("GET /", ANYONE),
    ("GET /healthz", ANYONE),
    ("GET /metrics", ANYONE),
    ("GET /status/", ANYONE),
    ("POST /status/retry/", ORGANISERS),
    ("POST /language/", ANYONE),
    ("GET /admin/", ADMINS),
    ("GET /learn/", ANYONE),
    ("GET /learn/first-bot/", ANYONE),
    ("GET /learn/starters/c.zip", ANYONE),
    ("GET /learn/rules/mweso/", ANYONE),
    ("GET /ratings/", ANYONE),
    ("GET /ratings/awale/", ANYONE),
    ("GET /bots/{bot}/", ANYONE),
    ("GET /bots/{bot}/opponents/", ANYONE),
    ("GET /bots/{bot}/versions/", ANYONE),
    ("GET /bots/{bot}/versions/1/source/", (DENIED, DENIED, OK, DENIED)),
    ("GET /bots/{bot}/compare/", (DENIED, DENIED, OK, DENIED)),
    ("POST /bots/{bot}/challenge/", USERS),
    ("GET /challenges/new/", USERS),
    ("GET /challenges/new/?version={version}", OWNER_UNSEEN),
    ("POST /challenges/new/", USERS),
    ("POST /challenges/{test}/stop/", OWNER_AND_ORGANISERS),
    ("GET /bots/{bot}/costly-moves/", OWNER),
    ("POST /bots/{bot}/analyse/", OWNER),
    ("GET /my-bots/", USERS),
    ("GET /my-bots/upload/", USERS),
    ("POST /my-bots/upload/", USERS),
    ("GET /my-bots/{bot}/", OWNER),
    ("POST /my-bots/{bot}/", OWNER),
    ("POST /my-bots/{bot}/retire/", OWNER),
    ("GET /my-bots/{bot}/delete/", OWNER),
    ("POST /my-bots/{bot}/delete/", OWNER),
    ("GET /my-bots/{bot}/versions/1/", OWNER_AND_ORGANISERS),
    ("POST /my-bots/{bot}/versions/1/activate/", OWNER),
    ("POST /my-bots/{bot}/versions/1/note/", OWNER),
    ("GET /editor/", ANYONE),
    ("POST /editor/", USERS),
    ("GET /editor/?version={version}", OWNER_UNSEEN),
    ("GET /editor/ace/1/ext-modelist.js", ANYONE),
    ("GET /editor/{draft}/", OWNER_UNSEEN),
    ("GET /editor/{draft}/draft.zip", OWNER_UNSEEN),
    ("POST /editor/{draft}/delete/", OWNER_UNSEEN),
    ("POST /editor/{draft}/save/", OWNER_WITH_NO_BODY),
    ("POST /editor/{draft}/files/", OWNER_WITH_NO_BODY),
    ("POST /editor/{draft}/runs/", OWNER_WITH_NO_BODY),
    ("GET /editor/{draft}/runs/{run}/", OWNER_UNSEEN),
    ("POST /editor/{draft}/runs/{run}/stop/", OWNER_UNSEEN),
    ("POST /editor/{draft}/submit/", OWNER_WITH_NO_BODY),
    ("GET /editor/{draft}/versions/{version}/", OWNER_UNSEEN),
    ("GET /games/", ANYONE),
    ("GET /games/?bot={bot}", ANYONE),
    ("GET /games/{game}/", ANYONE),
    ("GET /games/{game}/analysis/", ANYONE),
    ("POST /games/{game}/analysis/", ANYONE),
    ("GET /games/{game}/game.jsonl", ANYONE),
    ("GET /games/{game}/game.ogn", ANYONE),
    ("GET /games/{game}/input-{seat}.txt", (DENIED, DENIED, OK, OK)),
    ("GET /matches/{match}/", ANYONE),
    ("GET /matches/{test}/", ANYONE),
    ("GET /matches/{match}/updates/", ANYONE),
    ("GET /matches/{live_match}/live/", ANYONE),
    ("GET /matches/{live_match}/live/moves/", ANYONE),
    ("GET /analysis/", ANYONE),
    ("GET /analysis/?moves=<img+src=x>", (400,) * 4),
    ("GET /analysis/frames/?moves=A", ANYONE),
    ("POST /analysis/chances/", ANYONE),
    ("GET /play/", ANYONE),
    ("GET /play/{human_game}/", PLAYER),
    ("GET /play/{human_game}/moves/", PLAYER),
    ("POST /play/{human_game}/hint/", (HIDDEN, HIDDEN, 409, HIDDEN)),
    ("POST /play/{human_game}/take-back/", (HIDDEN, HIDDEN, 409, HIDDEN)),
    ("GET /play/{human_game}/review/", PLAYER),
    ("POST /play/{human_game}/analysis/", PLAYER),
    ("POST /play/{human_game}/resign/", PLAYER),
    ("POST /play/{human_game}/retry/", PLAYER),
    ("GET /tournaments/", ANYONE),
    ("GET /tournaments/new/", ORGANISERS),
    ("POST /tournaments/new/", ORGANISERS),
    ("GET /tournaments/{open}/", ANYONE),
    ("GET /tournaments/{running}/", ANYONE),
    ("GET /tournaments/{finished}/", ANYONE),
    ("GET /tournaments/{running}/updates/", ANYONE),
    ("GET /tournaments/{running}/game/?match={live_match}&game=1", ANYONE),
    ("GET /tournaments/{running}/panel/", ANYONE),
    ("GET /tournaments/{running}/projector/", ANYONE),
    ("GET /tournaments/{running}/projector/updates/", ANYONE),
    ("GET /tournaments/{running}/find/?q=img", ANYONE),
    ("GET /tournaments/{running}/standings.csv", ANYONE),
    ("GET /tournaments/{running}/games.json", ANYONE),
    ("GET /tournaments/{running}/games.zip", ANYONE),
    ("GET /tournaments/{running}/entrants/{playing_entry}/", ANYONE),
    ("POST /tournaments/{open}/enter/", USERS),
    ("POST /tournaments/{open}/entrants/{entry}/withdraw/", OWNER_AND_ORGANISERS),
    ("GET /tournaments/{open}/entrants/", ORGANISERS),
    ("POST /tournaments/{open}/entrants/", ORGANISERS),
    ("GET /tournaments/{open}/edit/", ORGANISERS),
    ("POST /tournaments/{open}/edit/", ORGANISERS),
    ("POST /tournaments/{open}/start/", ORGANISERS),
    ("POST /tournaments/{open}/start-now/", ORGANISERS),
    ("POST /tournaments/{running}/pause/", ORGANISERS),
    ("POST /tournaments/{paused}/resume/", ORGANISERS),
    ("POST /tournaments/{running}/cancel/", ORGANISERS),
    ("POST /tournaments/{running}/entrants/{playing_entry}/disqualify/", ORGANISERS),
    ("GET /tournaments/{running}/faults/", ORGANISERS),
    ("POST /tournaments/{running}/retry/", ORGANISERS),
    ("POST /tournaments/{finished}/again/", ORGANISERS),
    ("POST /tournaments/{finished}/rate/", ORGANISERS),
    ("POST /tournaments/{finished}/unrate/", ORGANISERS),
    ("GET /account/", USERS),
    ("GET /account/delete/", USERS),
    ("GET /account/tokens/", USERS),
    ("POST /account/tokens/{token}/revoke/", OWNER_UNSEEN),
    ("GET /account/invitations/", ORGANISERS),
    ("POST /account/invitations/{invitation}/revoke/", ORGANISERS),
    ("GET /account/join/{invitation_code}/", ANYONE),
    ("GET /account/signup/", ANYONE),
    ("GET /account/login/", ANYONE),
    ("GET /account/logout/", ANYONE),
    ("GET /account/disabled/", ANYONE),
    ("GET /account/password/change/", USERS),
    ("GET /account/password/set/", USERS),
    ("GET /account/password/reset/", ANYONE),
    ("GET /account/password/reset/sent/", ANYONE),
    ("GET /account/password/reset/1-expired/", ANYONE),
    ("GET /api/v1/", (HIDDEN,) * 4),
    ("GET /api/v1/nothing", (HIDDEN,) * 4),
    ("GET /api/v1/docs", ANYONE),
    ("GET /api/v1/openapi.json", ANYONE),
    ("GET /api/v1/me", USERS),
    ("GET /api/v1/bots", ANYONE),
    ("GET /api/v1/bots/{bot}/versions", ANYONE),
    ("POST /api/v1/challenges", OWNER, {"version": "{version}", "opponent": "{rival}"}),
    ("GET /api/v1/challenges/{test}", ANYONE),
    ("POST /api/v1/challenges/{test}/stop", OWNER_AND_ORGANISERS),
    ("POST /api/v1/versions", (LOGIN, 422, 422, 422)),
    ("GET /api/v1/versions/{version}", ANYONE),
    ("GET /api/v1/tournaments", ANYONE),
    ("POST /api/v1/tournaments", ORGANISERS, TERMS),
    ("GET /api/v1/tournaments/{running}", ANYONE),
    ("POST /api/v1/tournaments/{empty}/entries", OWNER, {"bot_id": "{bot}"}),
    ("POST /api/v1/tournaments/{open}/start", ORGANISERS),
    ("POST /api/v1/tournaments/{running}/pause", ORGANISERS),
    ("POST /api/v1/tournaments/{paused}/resume", ORGANISERS),
    ("POST /api/v1/tournaments/{running}/cancel", ORGANISERS),
    ("POST /api/v1/tournaments/{finished}/rate", ORGANISERS),
    ("POST /api/v1/tournaments/{finished}/unrate", ORGANISERS),
    ("GET /api/v1/matches?tournament={running}", ANYONE),
    ("GET /api/v1/matches/{match}", ANYONE),
    ("GET /api/v1/games", ANYONE),
    ("GET /api/v1/games?bot={bot}&outcome=lost", ANYONE),
    ("GET /api/v1/games/{game}", ANYONE),
    ("GET /api/v1/games/{game}/logs", USERS),
    ("GET /api/v1/games/{game}/analysis", ANYONE),
    ("POST /api/v1/games/{game}/analysis", USERS),
    ("GET /api/v1/ratings", ANYONE),
]

MARKUP = "<img src=x>\"'</script>"
PRIVATE = "Only for the owner"


def build_world():
    """A site on which every text that a user or a bot can write is markup."""
    cast = Cast()
    mine = cast.version(MARKUP, filename=f"{MARKUP}.py", log=MARKUP + PRIVATE, note=MARKUP)
    rivals = [cast.version(f"{MARKUP} {n}", owner=cast.user(f"rival{n}")) for n in range(3)]
    field, named = [mine, *rivals], {"name": MARKUP, "description": MARKUP}
    words = {"moves": ["A", "a"], "comments": [MARKUP] * 2, "reason": "illegal", "detail": MARKUP}
    finished = cast.play(cast.tournament(field, **named), **words)
    bracket = cast.play(cast.tournament(field, format="single-elimination", **named), matches=1)
    opened, empty = (cast.tournament([], start=False, admission="public", **named) for _ in "ab")
    entry = entries.enter(opened, mine.bot)
    entries.enter(opened, rivals[0].bot)
    game = finished.games.filter(south=mine).first()
    live_match = cast.claim(bracket.matches.filter(state="queued").first()).job
    human_game = human_games.begin(mine, "S", "100ms", player_id=cast.owner.pk, client="test")
    test = challenges.challenge(cast.owner.pk, mine, rivals[0], sprt="0,10", promote=True)
    files = {"main.py": f"# {MARKUP} {PRIVATE}".encode(), "<img src=x>.txt": b""}
    draft = drafts.start_draft(cast.owner.pk, "awale", "python", files)
    run = runs.start_run(cast.owner.pk, drafts.pack(draft), "awale", rivals[0])

    request_analysis(game, None)

    Draft.objects.update(name=MARKUP)
    Bot.objects.update(description=MARKUP)
    GameLog.objects.filter(bot=mine.bot).update(errors=MARKUP + PRIVATE)
    HumanGame.objects.update(moves=["A", "a"], comments=["", MARKUP])
    Worker.objects.update(sandbox=MARKUP)
    Fault.objects.create(tournament=bracket, work="match 1", worker=MARKUP, message=MARKUP)
    expiry = timezone.now() + timedelta(days=1)
    invitation = Invitation.objects.create(note=MARKUP, places_left=1, expires_at=expiry)
    people = (cast.other, cast.owner, cast.organiser)
    tokens = [issue_token(person, MARKUP) for person in people]
    return SimpleNamespace(
        people=[(None, None), *zip(people, tokens, strict=True)],
        live={"number": 1, "first_is_south": True, "record": game.record().to_dict()},
        names={
            "bot": mine.bot_id,
            "version": mine.pk,
            "rival": rivals[0].pk,
            "test": test.pk,
            "draft": draft.pk,
            "run": run.pk,
            "game": game.pk,
            "seat": "S",
            "match": game.match_id,
            "live_match": live_match.pk,
            "human_game": human_game.pk,
            "open": opened.pk,
            "empty": empty.pk,
            "running": bracket.pk,
            "paused": life_cycle.pause(cast.tournament(field, format="swiss", **named)).pk,
            "finished": finished.pk,
            "entry": entry.pk,
            "playing_entry": bracket.entries.get(bot=mine.bot).pk,
            "token": ApiToken.objects.get(user=cast.owner).pk,
            "invitation": invitation.pk,
            "invitation_code": invitation.code,
        },
    )


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield build_world()
        transaction.set_rollback(True)


def ask(world, request, person, token, body=None):
    method, path = request.format(**world.names).split()
    client, options = Client(), {}
    live_positions.publish(world.names["live_match"], world.live)
    if path.startswith("/api/") and token:
        options["headers"] = {"Authorization": f"Bearer {token}"}
    if body:
        data = {name: value.format(**world.names) for name, value in body.items()}
        options |= {"data": data, "content_type": "application/json"}
    with transaction.atomic():
        if person:
            client.force_login(person)
        response = getattr(client, method.lower())(path, **options)
        response.body = response.getvalue()
        transaction.set_rollback(True)
    return response


def verdict(response):
    if response.status_code == 401 or "/login/" in response.get("Location", ""):
        return LOGIN
    return OK if response.status_code < 400 else response.status_code


@pytest.mark.parametrize("line", ROUTES, ids=lambda line: line[0])
def test_each_person_gets_his_due_and_users_text_stays_text(world, db, line):
    request, expected, *body = line
    answers = [ask(world, request, *person, *body) for person in world.people]

    assert tuple(map(verdict, answers)) == expected
    for answer in answers:
        if answer.get("Content-Type", "").startswith("text/html"):
            assert b"<img src=x" not in answer.body
    for stranger in answers[:2]:
        assert PRIVATE.encode() not in stranger.body


def test_the_markup_does_reach_the_pages(world, db):
    for request in ("GET /games/{game}/", "GET /my-bots/{bot}/versions/1/"):
        assert escape(MARKUP + PRIVATE).encode() in ask(world, request, *world.people[2]).body


def test_a_private_site_shows_a_visitor_nothing_but_the_way_in(world, db, settings):
    settings.ALOKA_PRIVATE = True
    requests = [line[0] for line in ROUTES if not line[0].startswith("GET /account/")]
    answered = [request for request in requests if verdict(ask(world, request, None, None)) == OK]

    assert answered == ["GET /healthz", "POST /language/"]


def test_no_route_is_missing_from_the_table(world, db):
    def routes(resolver, prefix=""):
        for pattern in resolver.url_patterns:
            route = prefix + str(pattern.pattern).removeprefix("^")
            if not isinstance(pattern, URLResolver):
                yield route
            elif pattern.namespace != "admin":  # One guard stands before all of Django's admin.
                yield from routes(pattern, route)

    paths = (urlsplit(line[0].split()[1].format(**world.names)).path for line in ROUTES)

    assert set(routes(get_resolver())) - {resolve(path).route for path in paths} == set()
