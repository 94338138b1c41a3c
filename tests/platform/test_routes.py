"""Every route, tried as each kind of person. A new route fails here until it has its line."""

from html import escape
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client

from aloka.accounts.api_tokens import issue_token
from aloka_tournaments.models import Worker
from tests.support import route_world, routes
from tests.support.cast import Cast
from tests.support.route_world import FOR_THE_OWNER
from tests.support.routes import OK, ROUTES

MARKUP = "<img src=x>\"'</script>"


def build_world():
    """A site on which every text that a user or a bot can write is markup."""
    cast = Cast()
    people = (cast.other, cast.owner, cast.organiser)
    tokens = [issue_token(person, MARKUP) for person in people]
    rivals = [cast.user(f"rival{n}") for n in range(3)]
    names = route_world.make_activity(
        cast, MARKUP, author=cast.owner, user=cast.owner, rivals=rivals
    )
    names |= route_world.make_account_things(MARKUP, cast.owner)
    club, of_the_club = route_world.make_club(
        MARKUP, staff=cast.organiser, team=[cast.owner], others=[cast.other]
    )
    names |= of_the_club | route_world.make_coursework(
        cast, MARKUP, club, author=cast.owner, classmate=cast.other
    )
    Worker.objects.update(sandbox=MARKUP)
    return SimpleNamespace(
        people=[(None, None), *zip(people, tokens, strict=True)],
        publish_live_game=route_world.live_game_of(names),
        names=names,
    )


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield build_world()
        transaction.set_rollback(True)


def ask(world, request, person, token, *body):
    method, path = request.format(**world.names).split()
    client, options = Client(), {}
    world.publish_live_game()
    if path.startswith("/api/") and token:
        options["headers"] = {"Authorization": f"Bearer {token}"}
    options |= routes.body_of((request, None, *body), world.names)
    with transaction.atomic():
        if person:
            client.force_login(person)
        response = getattr(client, method.lower())(path, **options)
        response.body = response.getvalue()
        transaction.set_rollback(True)
    return response


def verdict(response):
    return routes.verdict(response.status_code, response.get("Location", ""))


@pytest.mark.parametrize("line", ROUTES, ids=lambda line: line[0])
def test_each_person_gets_his_due_and_users_text_stays_text(world, db, line):
    request, expected, *body = line
    answers = [ask(world, request, *person, *body) for person in world.people]

    assert tuple(map(verdict, answers)) == expected
    is_embed = " /embed/" in request
    for answer in answers:
        assert (answer.get("X-Frame-Options") == "DENY") != is_embed
        if answer.get("Content-Type", "").startswith("text/html"):
            assert b"<img src=x" not in answer.body
            policy = answer["Content-Security-Policy"]
            assert is_embed or "frame-ancestors 'none'" in policy or policy == "default-src 'none'"
    for stranger in answers[:2]:
        assert FOR_THE_OWNER.encode() not in stranger.body


def test_the_markup_does_reach_the_pages(world, db):
    for request in ("GET /games/{game}/", "GET /my-bots/{bot}/versions/1/"):
        assert escape(MARKUP + FOR_THE_OWNER).encode() in ask(world, request, *world.people[2]).body


def test_a_private_site_shows_a_visitor_nothing_but_the_way_in(world, db, settings):
    settings.ALOKA_PRIVATE = True
    requests = [line[0] for line in ROUTES if not line[0].startswith("GET /account/")]
    answered = [request for request in requests if verdict(ask(world, request, None, None)) == OK]

    joining = ["GET /clubs/join/{join_code}/", "POST /clubs/join/{join_code}/"]
    assert answered == ["GET /healthz", "POST /language/", *joining]


def test_no_route_is_missing_from_the_table(world, db):
    assert routes.missing_routes(world.names) == set()
