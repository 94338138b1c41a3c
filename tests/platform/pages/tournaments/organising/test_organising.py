from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.bots import house
from aloka_tournaments.events import starting
from aloka_tournaments.models import Bot, Fault, Match, Tournament, Version
from tests.support.event_pages import FORM, act, parse, read, url
from tests.support.people import client_of

NEW = "/tournaments/new/"


@pytest.fixture
def organiser(cast):
    return client_of(cast.organiser)


@pytest.fixture
def pair(cast):
    return [cast.version("A").pk, cast.version("B").pk]


def create(client, **fields):
    return act(client, NEW, "", **FORM | fields)


def status(page):
    return page.one("#board").attributes["data-status"]


def test_a_tournament_is_made_with_its_entrants_and_an_estimate(organiser, pair):
    greedy = house.house_version("greedy", "awale").pk

    page = create(organiser, entrants=[greedy, *pair], time_control="2s", games_per_match=10)

    tournament = Tournament.objects.get()
    assert (tournament.time_control, tournament.games_per_match) == ("2s", 10)
    assert page.one("#entrants").texts("strong") == ["house:greedy", "A", "B"]
    assert page.one("#estimate").text.endswith("minutes")


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"name": ""}, "This field is required."),
        ({"name": "x" * 101}, "at most 100 characters"),
        ({"name": "a\0b"}, "Null characters"),
        ({"ruleset": "chess"}, "There is no ruleset “chess”."),
        ({"format": "league"}, "There is no format “league”."),
        ({"time_control": "fast"}, "“fast” is not a time control."),
        ({"time_control": "61s"}, "at most 60 s a move"),
        ({"games_per_match": 3}, "must be even"),
        ({"games_per_match": 10**30}, "at most 1000 games"),
        ({"games_per_match": "many"}, "Enter a whole number."),
        ({"opening_plies": -1}, "An opening has 0 to"),
        ({"entrants": []}, "at least 2 entrants"),
        ({"entrants": [10**30, "x"]}, "does not exist"),
        ({"ruleset": "mweso"}, "A plays the ruleset awale"),
        ({"format": "swiss", "rounds": 5}, "can be at most 1"),
        ({"admission": "secret"}, "Admission must be one of"),
        ({"entries_per_person": 0}, "Each person may have from 1"),
        ({"deadline": "2020-01-01T12:00"}, "The deadline has already passed."),
        ({"deadline": "soon"}, "Enter a valid date/time."),
        ({"deadline": "9999-12-31T23:59", "time_zone": "America/Lima"}, "Enter a valid date/time."),
        ({"deadline": "2099-03-29T02:30", "time_zone": "Europe/Paris"}, "it may not exist"),
        ({"time_zone": "../Mars"}, "Select a valid choice."),
    ],
)
def test_bad_input_gets_a_sentence_and_stores_nothing(organiser, pair, fields, sentence):
    page = create(organiser, **{"entrants": pair, "description": "Kept"} | fields)

    assert sentence in page.one(".error").text
    assert page.one("textarea").text == "Kept"
    assert not Tournament.objects.exists()


def test_the_zone_and_the_ticked_bots_are_kept_after_a_refusal(organiser, pair):
    page = create(organiser, entrants=pair[1:], time_zone="Africa/Accra")
    zones = page.one("#id_time_zone").all("option")
    assert [zone.text for zone in zones if "selected" in zone.attributes] == ["Africa/Accra"]
    boxes = page.one(".candidates").all("input")
    assert ["checked" in box.attributes for box in boxes] == [False, True]


def test_options_of_another_format_are_dropped(organiser, pair):
    create(organiser, entrants=pair, rounds=9, third_place="on")
    assert Tournament.objects.values_list("rounds", "third_place").get() == (None, False)


def test_a_gauntlets_challenger_comes_first(organiser, pair, cast):
    challenger = cast.version("C").pk
    page = create(organiser, format="gauntlet", entrants=pair, challenger=challenger)
    assert page.one("#entrants").texts("strong") == ["C", "A", "B"]


def test_the_largest_field_fits_in_the_form(organiser):
    bots = Bot.objects.bulk_create(Bot(name=str(n), ruleset="awale") for n in range(1024))
    versions = Version.objects.bulk_create(Version(bot=bot, number=1, size=1) for bot in bots)

    organiser.post(NEW, FORM | {"entrants": [version.pk for version in versions]})

    assert Tournament.objects.get().entries.count() == 1024


def test_the_list_of_bots_follows_the_ruleset_and_offers_older_versions(cast, organiser):
    cast.version("A")
    cast.version("A")
    cast.version("Broken", ready=False)
    cast.version("M", ruleset="mweso")

    def offered(**fields):
        response = organiser.post(NEW, fields, headers={"HX-Request": "true"})
        return parse(response).one(".candidates").texts("label")

    assert offered(ruleset="awale") == ["A v2 · owner"]
    assert offered(ruleset="awale", older="on") == ["A v2 · owner", "A v1 · owner"]
    assert offered(ruleset="mweso") == ["M v1 · owner"]


def test_a_deadline_is_read_in_the_organisers_zone(organiser):
    create(organiser, admission="public", deadline="2099-06-01T18:00", time_zone="Africa/Kampala")
    assert Tournament.objects.get().deadline == datetime(2099, 6, 1, 15, tzinfo=UTC)


def test_an_edit_leaves_an_untouched_deadline_where_it_was(cast, organiser):
    tournament = cast.tournament(start=False)
    past = datetime(2020, 1, 1, 12, 0, 30, tzinfo=UTC)
    Tournament.objects.update(deadline=past)
    shown = read(organiser, tournament, "edit/").one("#id_deadline").attributes["value"]

    page = act(organiser, tournament, "edit/", **FORM | {"name": "Renamed", "deadline": shown})

    assert page.texts("h1") == ["Renamed"]
    assert Tournament.objects.get().deadline == past


def test_an_edit_that_cannot_be_made_says_why(cast, organiser):
    tournament = cast.tournament(start=False)
    assert (
        "cannot change" in act(organiser, tournament, "edit/", **FORM | {"ruleset": "mweso"}).text
    )
    starting.start(tournament)
    assert "no longer open" in act(organiser, tournament, "edit/", **FORM).one(".error").text


def test_entrants_are_added_and_removed(cast, organiser, pair):
    tournament = cast.tournament(Version.objects.filter(pk__in=pair), start=False)
    greedy = house.house_version("greedy", "awale")
    offered = read(organiser, tournament, "entrants/").one(".candidates")
    assert offered.texts("strong") == ["house:greedy"]
    assert "Tick the bots" in act(organiser, tournament, "entrants/").one(".error").text
    assert "twice" in act(organiser, tournament, "entrants/", entrants=pair).one(".error").text

    act(organiser, tournament, "entrants/", entrants=greedy.pk)
    page = act(organiser, tournament, f"entrants/{tournament.entries.earliest('pk').pk}/withdraw/")

    assert page.one("#entrants").texts("strong") == ["B", "house:greedy"]


def test_an_event_is_started_paused_resumed_cancelled_and_run_again(cast, organiser):
    tournament = cast.tournament(3, start=False)
    steps = {"start": "running", "pause": "paused", "resume": "running", "cancel": "cancelled"}
    page = read(organiser, tournament)

    for action, expected in (steps | {"again": "open"}).items():
        page = act(organiser, page.one(f"#{action}").attributes["formaction"], "")
        assert status(page) == expected

    assert len(page.one("#entrants").all("li")) == 3
    assert Tournament.objects.count() == 2


def test_an_action_out_of_turn_gets_a_sentence(cast, organiser):
    tournament = cast.tournament(1, start=False, admission="public")

    assert "at least 2 entrants" in act(organiser, tournament, "start/").one(".error").text
    assert "Only a running" in act(organiser, tournament, "pause/").one(".error").text
    assert "nothing to retry" in act(organiser, tournament, "retry/").text
    assert status(page := act(organiser, tournament, "cancel/")) == "cancelled"
    assert not page.all("#start")


def test_a_disqualified_entrant_loses_its_match(cast, organiser):
    tournament = cast.tournament(2, format="single-elimination")
    favourite, outsider = tournament.entries.order_by("seed")

    page = act(organiser, tournament, f"entrants/{favourite.pk}/disqualify/")

    assert page.one(".podium").texts(".name") == [outsider.bot.name]
    assert page.one("#main-1-0").one(".note").text == "walkover"


def test_faults_are_shown_and_stopped_work_is_retried(cast, organiser):
    tournament = cast.tournament(2)
    tournament.matches.update(state=Match.State.STALLED)
    Fault.objects.create(tournament=tournament, work="match 1", message="The disk is full.")

    assert "held up 1 match" in read(organiser, tournament).one("#hold-ups").text
    faults = read(organiser, tournament, "faults/")
    assert "The disk is full." in faults.text
    # The notice of void games says that they are not played again.
    assert "Unless its message says otherwise" in faults.one(".lede").text
    page = act(organiser, tournament, "retry/")

    assert not page.all("#hold-ups")
    assert tournament.matches.get().state == Match.State.QUEUED


def test_an_organiser_learns_why_an_event_missed_its_deadline(cast, organiser):
    tournament = cast.tournament(1, start=False, admission="public")
    Tournament.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    starting.meet_deadline(tournament.pk)
    assert "could not start at its deadline" in read(organiser, tournament).text


def test_only_an_organiser_organises(cast, client):
    tournament, author = cast.tournament(start=False), client_of(cast.owner)
    actions = [
        "start/",
        "start-now/",
        "pause/",
        "resume/",
        "cancel/",
        "retry/",
        "again/",
        "edit/",
        "entrants/",
    ]
    actions += ["faults/", f"entrants/{tournament.entries.first().pk}/disqualify/"]

    for path in (NEW, *(url(tournament, action) for action in actions)):
        assert author.post(path, FORM).status_code == 403
        assert client.post(path, FORM).url.startswith("/account/login/")
    assert not read(author, tournament).all("#controls")
    assert client_of(cast.organiser).get(url(tournament, "start/")).status_code == 405
    assert Tournament.objects.get().status == "open"
