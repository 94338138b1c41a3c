import pytest

from aloka.pages.board import feed
from aloka.pages.challenges.summaries import attach_tests
from aloka_tournaments.bots import managing
from aloka_tournaments.matches import live_positions
from aloka_tournaments.models import Match, Version
from tests.support.cast import always_draw, older_wins
from tests.support.challenges import challenge_active, newer_wins, queued, south_wins
from tests.support.event_pages import parse, read, url
from tests.support.people import client_of

NEW = "/challenges/new/"


def proposal(client, **query):
    """What the form sends if nothing is changed."""
    form = client.get(NEW, query).context["form"]
    return {field.name: field.value() for field in form if field.value()}


def test_the_form_proposes_a_short_test_against_the_active_version(cast):
    active, candidate = cast.version("mine"), cast.version("mine")
    managing.activate(active)
    client = client_of(cast.owner)

    response = client.post(NEW, proposal(client, version=candidate.pk))

    match = Match.objects.get(first=candidate, second=active, challenger=cast.owner)
    assert response.url == url(match)
    assert (match.elo0, match.elo1, match.pairs) == (0, 50, 10_000)
    assert (match.openings, match.adjudicate, match.promotion) == ("book", True, "asked")


def test_a_win_against_another_bot_is_not_proposed_as_a_reason_to_promote(cast):
    old, new, rival = cast.version("mine"), cast.version("mine"), cast.version(owner=cast.other)
    cast.lose_language("c")
    client = client_of(cast.owner)
    link = read(client, rival.bot).one("#full-test").attributes["href"]
    assert link == f"{NEW}?version={new.pk}&opponent={rival.pk}"
    assert proposal(client)["opponent"] == old.pk

    sent = proposal(client, version=old.pk, opponent=rival.pk)
    client.post(NEW, sent | {"question": "fixed", "sprt": "0,5"})

    match = Match.objects.get(first=old, second=rival)
    assert (match.sprt, match.pairs, match.promotion, match.adjudicate) == (None, 10, "", False)


def test_a_refused_form_says_why_and_keeps_what_was_typed(cast):
    _old, new = cast.version("mine"), cast.version("mine")
    client = client_of(cast.owner)
    sent = proposal(client, version=new.pk) | {"question": "own", "sprt": "<5,0>"}

    bounds = parse(client.post(NEW, sent)).one(".own-bounds")

    assert "“<5,0>” is not that" in bounds.one(".errorlist").text
    assert bounds.one("input").attributes["value"] == "<5,0>"
    assert client_of(cast.other).post(NEW, sent).status_code == 404
    assert not Match.objects.exists()


def test_with_nothing_to_test_the_page_says_what_to_do(cast):
    client = client_of(cast.owner)
    assert "no working version yet" in client.get(NEW).text
    assert "once it has been built" in client.get(NEW, {"version": cast.upload().pk}).text


@pytest.mark.parametrize(
    ("terms", "play", "label", "words"),
    [
        ({}, {"judge": newer_wins}, "Passed", ["v2 is stronger than", "v2 was promoted"]),
        ({}, {"judge": older_wins}, "Failed", ["not gain 100 Elo", "it did not pass"]),
        ({"sprt": "-100,0"}, {"judge": always_draw}, "Passed", ["loses less than 100 Elo"]),
        ({"sprt": "-100,0"}, {"judge": older_wins}, "Failed", ["v2 is weaker than"]),
        ({"games": 4}, {"judge": newer_wins}, "No verdict", ["reached its last game"]),
        ({}, {"judge": south_wins, "moves": ["A"]}, "No verdict", ["only repeat"]),
        ({}, {"pairs": 1, "reason": "crash"}, "Testing", ["will not be promoted"]),
    ],
)
def test_the_verdict_is_in_plain_words(cast, client, terms, play, label, words):
    match = challenge_active(cast, promote=True, **terms)
    cast.play_slice(match, **play)

    verdict = read(client, match).one("#verdict")

    assert verdict.one("h2").text == label
    assert [part for part in words if part not in verdict.text] == []
    assert label in read(client_of(cast.owner), match.first.bot).one(".challenges").text


def test_the_line_climbs_to_its_bound_as_games_come(cast, client):
    match = challenge_active(cast)

    def heights():
        chart = read(client, match).one(".llr-chart")
        points = chart.one("polyline").attributes["points"].split()
        bound = chart.one(".good").one("line").attributes["y1"]
        return [float(point.split(",")[1]) for point in points], float(bound.rstrip("%"))

    cast.play_slice(match, pairs=2, judge=newer_wins)
    early, bound = heights()
    cast.play_slice(match, judge=newer_wins)
    late, _bound = heights()

    assert 50 == early[0] > early[1] > early[2] > bound >= late[-1]
    assert late[:3] == early[:3]


def test_its_maker_stops_it_from_its_page(cast):
    match = challenge_active(cast, promote=True)
    cast.play_slice(match, pairs=1, reason="crash")
    client = client_of(cast.owner)
    assert not read(client_of(cast.other), match).all("#stop")

    page = parse(client.post(read(client, match).one("#stop").attributes["action"], follow=True))

    assert page.one("#verdict").one("h2").text == "Stopped"
    assert "stopped early" in page.one("#promotion").text
    assert page.one("#forfeits").one("a").attributes["href"] == url(match.games.get(number=1))
    assert not page.all("#stop")


def test_spectators_see_the_game_that_will_be_counted_first(cast, client):
    match = challenge_active(cast)
    for piece, move in zip(queued(match), "AB", strict=True):
        cast.claim(piece)
        record = {"ruleset": "awale", "moves": [move]}
        live = {"number": 2 * piece.first_pair + 1, "first_is_south": True, "record": record}
        live_positions.publish(piece.pk, live)

    assert "Being played" in read(client, match).one("#score").text
    page = client.get(url(match, "live/")).context
    assert (page["number"], page["cursor"]) == (1, feed.cursor_of(["A"]))


def test_the_tests_of_many_versions_take_one_query(cast, django_assert_num_queries):
    matches = [challenge_active(cast), challenge_active(cast, 2, sprt=None)]
    cast.play(judge=newer_wins)
    versions = list(Version.objects.order_by("pk"))

    with django_assert_num_queries(1):
        attach_tests(None, versions)

    listed = [[(m, verdict and verdict.label) for m, verdict in each.tests] for each in versions]
    assert listed == [[], [(matches[0], "Passed")], [], [(matches[1], None)]]
