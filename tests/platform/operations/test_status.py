"""The status page and the metrics."""

from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from aloka.operations import throughput
from aloka_tournaments.jobs import retention, scheduler_pulse
from aloka_tournaments.models import Fault, Game, Match, Pulse, Worker
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.people import client_of
from tests.support.servers import free_port

SECRET = "<b>Cannot write /srv/private</b>"


@pytest.fixture
def troubled(cast):
    """One match is played, one runs, one has stalled, and the others wait."""
    tournament = cast.play(cast.tournament(4), matches=1)
    running, stalled = tournament.matches.filter(state="queued")[:2]
    cast.claim(running)
    Match.objects.filter(pk=stalled.pk).update(state="stalled", token="", due_at=None)
    Worker.objects.update(name="backroom.internal:7")
    Fault.objects.create(worker="cellar:8", work="match 3", tournament=tournament, message=SECRET)
    scheduler_pulse.beat()
    return tournament


def metrics_of(client, **request):
    response = client.get("/metrics", **request)
    assert response.status_code == 200
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def test_hosts_and_fault_texts_are_for_organisers_alone(troubled, cast, client):
    private = ("backroom.internal", "cellar:8", "/srv/private", "/status/retry/")
    for reader in (client, client_of(cast.owner)):
        for headers in ({}, {"HX-Request": "true"}):
            page = reader.get("/status/", headers=headers).text
            assert "Faults have held up 1 job" in page and "5 matches left" in page
            assert not any(text in page for text in private)
    assert not any(text in client.get("/metrics").text for text in private)
    page = client_of(cast.organiser).get("/status/").text
    assert all(text in page for text in private) and SECRET not in page


def test_starved_games_are_a_warning_for_five_minutes(cast, client):
    cast.play(cast.tournament(2, games_per_match=2))
    cast.play(cast.tournament(2, games_per_match=2), starved=True)
    assert "2 games were starved" in client.get("/status/").text
    assert metrics_of(client)["aloka_recent_starved_games",] == 2

    Game.objects.update(played_at=timezone.now() - timedelta(seconds=301))
    assert "starved" not in client.get("/status/").text
    assert metrics_of(client)["aloka_recent_starved_games",] == 0


def test_only_an_organiser_retries_stalled_work(troubled, cast, client):
    stalled = Match.objects.filter(state="stalled")
    assert client.post("/status/retry/").url.startswith("/account/login/")
    assert client_of(cast.owner).post("/status/retry/").status_code == 403
    assert client_of(cast.organiser).get("/status/retry/").status_code == 405
    assert stalled.exists()
    page = client_of(cast.organiser).post("/status/retry/", follow=True).text
    assert "1 job is queued again" in page and "Everything is running" in page
    assert not stalled.exists()


def test_the_page_names_each_thing_that_holds_work_up(cast, client, settings):
    cast.tournament([cast.version(language="rust"), cast.version()])
    Worker.objects.update(toolchains={"python": {"title": "Python"}})
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    page = client.get("/status/").text
    assert "a worker that has: python+rust" in page
    assert "No scheduler is running" in page and "The broker does not answer" in page
    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert "No worker is running" in client.get("/status/").text


def test_throughput_is_the_difference_between_pulses(db, monkeypatch):
    now = timezone.now().replace(second=0, microsecond=0)
    monkeypatch.setattr(timezone, "now", lambda: now)
    for ago, games in ((3000, 0), (90, 5), (59, 10), (3, 40), (2, 40), (0, 47)):
        Pulse.objects.create(minute=now - timedelta(minutes=ago), games=games, seen_at=now)
    busy = {minute.ago: minute.games for minute in throughput.last_hour(50) if minute.games}
    assert busy == {59: 30, 2: 7, 0: 3}
    retention.drop_old_rows()
    assert Pulse.objects.count() == 5


def test_metrics_count_what_the_site_holds(troubled, client):
    expected = {
        ("aloka_games_total", "awale"): 2,
        ("aloka_games_total", "mweso"): 0,
        ("aloka_jobs", "matches", "running"): 1,
        ("aloka_jobs", "matches", "stalled"): 1,
        ("aloka_jobs", "builds", "queued"): 0,
        ("aloka_language_workers", "rust"): 1,
        ("aloka_matches_left",): 5,
        ("aloka_workers",): 1,
        ("aloka_game_slots",): 2,
        ("aloka_scheduler_up",): 1,
        ("aloka_broker_up",): 1,
        ("aloka_recent_faults",): 1,
    }
    assert metrics_of(client).items() >= expected.items()


def test_metrics_need_the_token_once_there_is_one(db, client, settings):
    settings.ALOKA_PRIVATE = True
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 401
    assert client.get("/status/").status_code == 302
    settings.ALOKA_METRICS_TOKEN = "sesame"
    for settings.ALOKA_PRIVATE in (True, False):
        for given in ("", "Bearer", "Bearer sésame", "Basic sesame"):
            assert client.get("/metrics", headers={"Authorization": given}).status_code == 401
        assert metrics_of(client, headers={"Authorization": "Bearer sesame"})


@pytest.mark.parametrize("path", ["/status/", "/metrics"])
def test_only_new_and_starved_games_are_read_and_queries_do_not_grow(troubled, cast, path):
    def queries():
        caches["pages"].clear()
        with CaptureQueriesContext(connection) as captured:
            organiser.get(path)
        return [query["sql"] for query in captured]

    organiser = client_of(cast.organiser)
    few = queries()
    Fault.objects.create(work="match 9", tournament=cast.play(cast.tournament(3)), message="Oh.")
    assert len(queries()) == len(few)
    # Each kind has an index of its own.
    about_games = [query for query in few if 'FROM "tournaments_game"' in query]
    [starved] = [query for query in about_games if '"tournaments_game"."is_new"' not in query]
    assert '"tournaments_game"."starved"' in starved


@pytest.mark.slow
def test_the_page_keeps_itself_up_to_date_and_suits_everyone(troubled, cast, live_server, new_page):
    session = client_of(cast.organiser).cookies["sessionid"].value
    for options in ({"viewport": PHONE, "color_scheme": "dark"}, {}):
        page = new_page(**options)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(f"{live_server.url}/status/")
        assert_accessible(page)
        assert_fits(page)
    Fault.objects.create(work="match 4", message="A later fault.")
    page.get_by_text("A later fault.").wait_for()
    page.get_by_role("button", name="Retry the work that is held up").click()
    page.get_by_text("1 job is queued again.").wait_for()
