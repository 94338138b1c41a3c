"""A private club reaches only its members, and a hidden result only its event's managers.

That holds through every route, export, embed, picture and cache. An outsider's answers must be the
same with the secret as after it has been rolled back. That covers names, ids and counts at once,
and makes a secret id answer as a missing one does.
"""

import difflib
import io
import re
import shutil
import zipfile
from contextlib import contextmanager
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from django.core.cache import caches
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from django.test import Client, RequestFactory

from aloka.accounts.api_tokens import issue_token
from aloka.operations import backend_checks
from aloka.pages.tournaments.watching import shared_polls
from aloka_tournaments.matches import live_positions
from aloka_tournaments.models import Version, Worker
from aloka_tournaments.models.assignments import Assignment
from tests.support import hidden_world, route_world, routes
from tests.support.assignments import hand_in, play_checks
from tests.support.route_world import FOR_THE_OWNER, FOR_THE_STAFF
from tests.support.routes import ROUTES

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

SECRET = "Hush"
CSRF = "x" * 32
# They show the load on the machines, whoever causes it. `test_events_in_clubs.py` has the totals.
SHOW_THE_LOAD = {"GET /status/", "GET /metrics"}
# The code is the secret, and admits whoever has it.
NOT_OF_A_CLUB = {"house", "seat", "join_code"}
# Pages with no other id than these can show a tournament's games. Drafts and coursework cannot.
OF_AN_ENTRANT = {"author", "bot", "version", "rival", "house", "test", "club", "notification"}
_TELLING_HEADERS = ("ETag", "Last-Modified", "Content-Disposition", "Aloka-Revisions")
_UUID = re.compile("[0-9a-f-]{36}")
_CHANGING = re.compile(
    r'(csrfmiddlewaretoken" value=|X-CSRFToken": )"\w+"|<time .*?</time>|<dcterms:.*?Z<'
    r"|DTSTAMP:\w+"
)


class Person(NamedTuple):
    name: str
    cookie: str = ""
    token: str = ""


class Answer(NamedTuple):
    status: int
    location: str
    text: str


def person(user):
    client = Client()
    client.force_login(user)
    cookie = client.cookies.output(attrs=["none"], header="", sep=";").strip()
    return Person(user.username, cookie, issue_token(user, "walk"))


def readable(body):
    if not body.startswith(b"PK"):
        return body.decode("latin-1")
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        return "".join(name + readable(archive.read(name)) for name in archive.namelist())


def places_in(line):
    return set(routes.PLACE.findall(repr(line)))


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def ask(monkeypatch, settings):
    """Asks as each person in turn, from empty caches, through all that `aloka.wsgi` holds."""
    monkeypatch.setattr(shared_polls, "SHARED_SECONDS", 600)
    monkeypatch.setattr(live_positions, "_KEEP_SECONDS", 600)
    monkeypatch.setattr(backend_checks, "free_bytes", lambda: 2**40)  # Other tests use the disk.
    django, factory = WSGIHandler(), RequestFactory()

    def ask_one(site, line, names, who):
        method, path = line[0].format(**names).split()
        headers = {"Cookie": f"{who.cookie}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        if who.token and path.startswith("/api/"):
            headers["Authorization"] = f"Bearer {who.token}"
        body = routes.body_of(line, names)
        request, starts = getattr(factory, method.lower())(path, headers=headers, **body), []
        with rolled_back():
            response = site(request.environ, lambda *start: starts.append(start))
            text = readable(b"".join(response))
            getattr(response, "close", list)()
        status, sent = int(starts[0][0][:3]), dict(starts[0][1])
        text += "".join(f"\n{name}: {sent[name]}" for name in _TELLING_HEADERS if name in sent)
        answer = Answer(status, _UUID.sub("", sent.get("Location", "")), _CHANGING.sub("", text))
        if method == "POST" and status < 400:  # What it made has the next id.
            return Answer(status, *(re.sub("[0-9]+", "", each) for each in answer[1:]))
        return answer

    def ask(line, names, people):
        caches["pages"].clear()
        shutil.rmtree(settings.ALOKA_DATA / "downloads", ignore_errors=True)
        site = shared_polls.SharedAnswers(django)
        return {who.name: ask_one(site, line, names, who) for who in people}

    # As Django's own test client does, to keep the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield ask
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def site(cast):
    """Public bots and events. Their owner also runs a private club of his own."""
    Worker.objects.update(cores=32, slots=32)  # So that nothing waits for the club's games.
    outsiders = [Person("visitor"), person(cast.owner), person(cast.organiser)]
    rivals = [cast.user(f"rival{n}") for n in range(3)]
    names = route_world.make_activity(
        cast, "Open", author=cast.owner, user=cast.owner, rivals=rivals
    )
    names |= route_world.make_account_things("Open", cast.owner)
    club, of_the_club = route_world.make_club(
        "Other", staff=cast.owner, team=rivals[:1], others=rivals[1:]
    )
    names |= of_the_club | route_world.make_coursework(
        cast, "Other", club, author=rivals[0], classmate=rivals[1]
    )
    return SimpleNamespace(cast=cast, names=names, outsiders=outsiders)


def make_course(site):
    """The outsider's bot is a guest in its events, and a member's public bot challenges there."""
    cast = site.cast
    author, teammate, teacher, *classmates = (cast.user(f"{SECRET}{n}") for n in range(6))
    club, names = route_world.make_club(
        SECRET, staff=teacher, team=[author, teammate], others=classmates
    )
    guests = [Version.objects.get(pk=site.names["version"])]
    names |= route_world.make_activity(
        cast, SECRET, author=author, user=teammate, rivals=classmates, club=club, guests=guests
    )
    names |= route_world.make_coursework(cast, SECRET, club, author=author, classmate=classmates[0])
    route_world.live_game_of(names)()
    return names, [person(user) for user in (classmates[-1], teammate, teacher)]


def both_orders(ask, line, names, strangers, insiders):
    yield ask(line, names, [*insiders, *strangers])
    if line[0].startswith("GET"):
        yield ask(line, names, [*strangers, *insiders])


def differences(ask, asked, strangers, secret=SECRET, may_differ=SHOW_THE_LOAD):
    """Call it once the secret is gone. `asked` holds each line, its names and its answers."""
    for line, names, orders in asked:
        for who, without in ask(line, names, strangers).items():
            for answer in {answers[who] for answers in orders}:
                if secret.lower() in answer.text.lower() and secret not in line[0].format(**names):
                    yield f"{line[0]} tells {who} a name"
                elif answer != without and line[0] not in may_differ:
                    texts = (
                        f"{each.status} {each.location}\n{each.text}".splitlines()
                        for each in (without, answer)
                    )
                    changes = "\n".join(list(difflib.unified_diff(*texts, n=0))[3:9])
                    yield f"{line[0]} differs for {who}:\n{changes[:1000]}"


def test_no_route_is_missing_from_the_walk(site):
    assert routes.missing_routes(site.names) == set()


def test_a_clubs_own_things_are_missing_to_outsiders_and_members_get_their_due(site, ask):
    wrong, asked = [], []
    with rolled_back():
        names, insiders = make_course(site)
        own = [line for line in ROUTES if places_in(line) & (names.keys() - NOT_OF_A_CLUB)]
        for line in own:
            orders = list(both_orders(ask, line, names, site.outsiders, insiders))
            asked.append((line, names, orders))
            for answers in orders:
                classmate, teammate, _teacher = inside = [answers[who.name] for who in insiders]
                verdicts = tuple(routes.verdict(*answer[:2]) for answer in inside)
                if verdicts != routes.due_in_a_club(line):
                    wrong.append(f"{line[0]} gives members {verdicts}")
                if (
                    FOR_THE_OWNER in classmate.text
                    or FOR_THE_STAFF in classmate.text + teammate.text
                ):
                    wrong.append(f"{line[0]} tells a member too much")

    assert [*wrong, *differences(ask, asked, site.outsiders)] == []
    told = "".join(answer.text for *_, orders in asked for answer in orders[0].values())
    assert all(text in told for text in (SECRET + FOR_THE_OWNER, SECRET + FOR_THE_STAFF))


def test_a_club_changes_no_public_answer(site, ask):
    lines = [line for line in ROUTES if line[0].startswith("GET")]
    with rolled_back():
        route_world.live_game_of(site.names)()
        _names, (*_, teacher) = make_course(site)
        asked = [
            (line, site.names, list(both_orders(ask, line, site.names, site.outsiders, [teacher])))
            for line in lines
        ]

    assert list(differences(ask, asked, site.outsiders)) == []
    seen_by_staff = {line[0] for line, _, orders in asked if SECRET in orders[1][teacher.name].text}
    assert {"GET /", "GET /games/", "GET /bots/{house}/", "GET /api/v1/games"} <= seen_by_staff


def test_a_teams_graded_games_change_nothing_for_a_classmate(site, ask):
    names, (classmate, teammate, _teacher) = make_course(site)
    subjects = ("games", "bots", "matches", "ratings", "assignment", "/clubs/{club}/")
    lines = [line for line in ROUTES if line[0].startswith("GET") and line[1][1] == routes.OK]
    lines = [line for line in lines if any(subject in line[0] for subject in subjects)]
    with rolled_back():
        version = Version.objects.get(pk=names["version"])
        hand_in(Assignment.objects.get(pk=names["assignment"]), version.bot.owner, version)
        play_checks(site.cast)
        asked = [(line, names, [ask(line, names, [teammate, classmate])]) for line in lines]

    assert list(differences(ask, asked, [classmate], secret=FOR_THE_OWNER)) == []
    assert "GET /api/v1/games differs" in str(
        list(
            differences(
                ask,
                [each for each in asked if each[0][0] == "GET /api/v1/games"],
                [teammate],
                secret=FOR_THE_STAFF,
            )
        )
    )


def test_playing_hidden_matches_changes_no_answer_to_others(site, ask):
    """A manager asks first, so that whatever keeps his answer would pass it on."""
    world = hidden_world.start_events(site.cast, site.names)
    manager, entrant, asked, of_formats = person(world.helper), site.outsiders[1], [], []
    with rolled_back():
        final, *others = hidden_world.play_in_secret(world, SECRET)
        for line in ROUTES:
            reads, places = line[0].startswith("GET"), places_in(line)
            # Only the pages of a tournament and of its live match depend on its format.
            by_format = reads and line[1][0] == routes.OK and places & {"running", "live_match"}
            if places & final.keys() or (reads and places <= OF_AN_ENTRANT):
                names = site.names | final
                asked.append((line, names, [ask(line, names, [manager, *site.outsiders])]))
            for names in (site.names | each for each in others if by_format):
                of_formats.append((line, names, [ask(line, names, [manager, entrant])]))

    leaks = [*differences(ask, asked, site.outsiders, may_differ=())]
    leaks += differences(ask, of_formats, [entrant])
    assert not leaks, "\n".join(leaks)
    told = {
        line[0] for line, _, [answers] in asked + of_formats if SECRET in answers[manager.name].text
    }
    assert {
        "GET /games/{game}/",
        "GET /matches/{live_match}/live/",
        "GET /tournaments/{running}/games.json",
        "GET /api/v1/games?tournament={finished}",
    } <= told
    assert not [line for line in told if "/embed/" in line or "/projector/" in line]
