"""A club's tournaments: who runs them, who enters, and on which scale they are rated."""

import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.bots.house import house_version
from aloka_tournaments.clubs import archiving, members
from aloka_tournaments.events import setting_up, starting
from aloka_tournaments.events.entrants import awaited_builds, entries
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.jobs import queues
from aloka_tournaments.ladder import recounting, refitting
from aloka_tournaments.models import (
    Game,
    Match,
    Rating,
    RatingPoint,
    Scale,
    Tally,
    Tournament,
    Version,
)
from aloka_tournaments.refusals import RefusedError
from tests.support.clubs import Course
from tests.support.people import api_of, client_of


def event_of(club, versions=(), **terms):
    terms = Terms(**{"name": "Class Cup", "admission": "public"} | terms)
    return setting_up.create_tournament(None, terms, versions, club=club)


def post(user, path, **body):
    return api_of(user).post(f"/api/v1/{path}", body, "application/json")


def test_staff_who_are_no_organisers_make_events_only_in_their_club(cast, course):
    terms = {"name": "Cup", "entrants": [course.ant.pk, course.bee.pk]}

    made = post(course.teacher, "tournaments", **terms, club=course.club.pk).json()

    assert made["club"] == course.club.pk
    assert post(course.teacher, f"tournaments/{made['id']}/start").json()["status"] == "running"
    assert post(course.teacher, "tournaments", **terms).status_code == 403
    assert post(course.teacher, f"tournaments/{cast.tournament().pk}/cancel").status_code == 403
    assert client_of(course.teacher).get("/tournaments/new/").status_code == 403


def test_the_form_offers_the_clubs_bots_then_guests_and_running_again_keeps_the_club(cast, course):
    guest, second = cast.version("guest"), Course(cast, "Second", prefix="x-").fill()
    members.add_member(second.club, course.teacher.pk)
    client, path = client_of(course.teacher), f"/tournaments/new/?club={course.club.pk}"
    page = client.get(path).context
    assert [each.id for each in page["candidates"]] == [course.ant.pk, course.bee.pk, guest.pk]

    terms = {"name": "Cup", "ruleset": "awale", "format": "swiss", "time_control": "100ms"}
    terms |= {"games_per_match": 2, "admission": "organiser"}
    refused = client.post(path, terms | {"entrants": [course.ant.pk, second.ant.pk]})
    made = client.post(path, terms | {"entrants": [course.ant.pk, guest.pk]}).url
    client.post(f"{made}again/")

    assert "belongs to a private club" in refused.text
    assert [each.club for each in Tournament.objects.all()] == [course.club] * 2


def test_an_organiser_does_not_manage_a_public_clubs_event(cast):
    event = event_of(Course(cast, "Open", is_private=False).club)
    client = client_of(cast.organiser)

    assert "/cancel/" not in client.get(event.get_absolute_url()).text
    assert client.post(f"{event.get_absolute_url()}cancel/").status_code == 403
    assert post(cast.organiser, f"tournaments/{event.pk}/cancel").status_code == 403


def test_only_the_clubs_bots_enter_and_a_private_one_enters_nothing_else(cast, course):
    own = cast.version("public", owner=course.student)
    public_club = Course(cast, "Open", is_private=False, prefix="x-")

    with pytest.raises(RefusedError, match="not made for this tournament’s club"):
        entries.enter(event_of(course.club), own.bot)
    with pytest.raises(RefusedError, match="belongs to a private club"):
        entries.enter(event_of(None), course.ant.bot)
    with pytest.raises(RefusedError, match="belongs to a private club"):
        event_of(public_club.club, [course.ant])
    assert entries.enter(event_of(None), public_club.ant.bot)


def test_a_team_enters_and_withdraws_as_one(course):
    event, client = event_of(course.club), client_of(course.teammate)
    second = course.version(course.teammate, "second").bot
    client.post(f"/tournaments/{event.pk}/enter/", {"bot": course.ant.bot_id})

    answer = post(course.teammate, f"tournaments/{event.pk}/entries", bot_id=second.pk)
    assert "Each team may enter 1 bot" in answer.json()["detail"]
    entry = event.entries.get()
    shown = client.get(event.get_absolute_url()).context["own_entries"]
    assert [each.entry for each in shown] == [entry]

    client.post(f"/tournaments/{event.pk}/entrants/{entry.pk}/withdraw/")
    assert entries.enter(event, second)


def test_the_deadline_waits_for_a_teammates_upload(cast, course):
    event = event_of(course.club, [course.bee], deadline=timezone.now() + timedelta(hours=1))
    entry = entries.enter(event, course.ant.bot)
    revision = Tournament.objects.get(pk=event.pk).revision

    upload = cast.upload("ant-bot", owner=course.teammate)
    assert Tournament.objects.get(pk=event.pk).revision > revision
    assert list(awaited_builds.awaited(starting.start(event))) == [upload]
    cast.build(upload)
    starting.meet_deadline(event.pk)

    assert event.entries.get(pk=entry.pk).version == upload


def test_standings_name_teams_to_members(cast):
    public = Course(cast, "Open", is_private=False).fill()
    event = cast.play(
        starting.start(event_of(public.club, [public.ant, public.bee, cast.version()]))
    )

    def teams(user):
        text = (
            client_of(user)
            .get(f"/tournaments/{event.pk}/standings.csv")
            .content.decode("utf-8-sig")
        )
        standings = api_of(user).get(f"/api/v1/tournaments/{event.pk}").json()["standings"]
        return [row.get("team") for row in csv.DictReader(text.splitlines())], [
            row["team"] for row in standings
        ]

    assert teams(public.classmate) == (["Ants", "Bees", ""], ["Ants", "Bees", None])
    assert teams(cast.other) == ([None] * 3, [None] * 3)


def test_an_archived_club_takes_no_new_event_and_keeps_its_ratings(cast, course):
    event = cast.play(starting.start(event_of(course.club, [course.ant, course.bee])))
    archiving.archive(course.club)

    for action in ("again", "unrate"):
        page = client_of(course.teacher).post(f"/tournaments/{event.pk}/{action}/", follow=True)
        assert "This club is archived, so nothing in it can change." in page.text
    assert Tournament.objects.get().rated


def test_a_private_clubs_games_rate_its_bots_and_move_nothing_public(cast, course, settings):
    guests = [house_version("greedy", "awale"), cast.version("guest")]
    cast.play(cast.tournament(guests, games_per_match=4))
    scale = course.ant.bot.scale

    def public():
        refitting.refit("awale")
        return [
            list(rows.order_by("pk").values())
            for rows in (
                Scale.objects.filter(ruleset="awale"),
                Tally.objects.filter(south__in=guests, north__in=guests),
                Rating.objects.filter(ruleset="awale"),
                RatingPoint.objects.filter(version__in=guests),
                Version.objects.filter(pk__in=[each.pk for each in guests]),
            )
        ]

    def rated_games():
        refitting.refit(scale)
        return dict(Rating.objects.filter(ruleset=scale).values_list("version", "games"))

    before = public()
    event = cast.play(starting.start(event_of(course.club, [course.ant, course.bee, *guests])))
    assert (rated_games(), public()) == ({course.ant.pk: 6, course.bee.pk: 6}, before)
    for rated, expected in ((False, {}), (True, {course.ant.pk: 6, course.bee.pk: 6})):
        recounting.set_rated(event, rated)
        assert (rated_games(), public()) == (expected, before)

    ladder = Match.objects.filter(kind="ladder", private_club=course.club, state="waiting")
    with_a_guest = next(each for each in ladder if {each.first, each.second} & set(guests))
    queues.enqueue(with_a_guest)
    cast.play_slice(with_a_guest)

    assert (sum(rated_games().values()), public()) == (14, before)
    assert sum(course.club.bots.values_list("versions__ladder_games", flat=True)) == 2
    assert Game.objects.filter(private_club=course.club).count() == 14
    rated = api_of(course.student).get(f"/api/v1/ratings?club={course.club.pk}").json()["items"]
    assert {each["bot"] for each in rated} == {"ant-bot", "bee-bot"}


def test_a_bye_is_the_clubs_too(cast, course):
    event = starting.start(
        event_of(course.club, [course.ant, course.bee, cast.version()], format="swiss")
    )

    assert event.matches.get(second=None).private_club == course.club


def test_totals_leave_out_a_private_club_but_not_for_the_operator(cast, course, client, settings):
    cast.play(cast.tournament(2))
    cast.play(
        starting.start(event_of(course.club, [course.ant, course.bee, cast.version()])), matches=2
    )

    def totals(reader):
        status = reader.get("/status/").context
        return (
            status["games_seen"],
            status["survey"].matches_left,
            reader.get("/api/v1/games").json()["count"],
        )

    assert totals(client_of(cast.organiser)) == (2, 0, 2)
    assert totals(client_of(course.student)) == (6, 1, 6)
    assert 'aloka_games_total{ruleset="awale"} 2.0' in client.get("/metrics").text
    assert "aloka_tournaments_running 0.0" in client.get("/metrics").text
    settings.ALOKA_METRICS_TOKEN = "token"
    figures = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
    assert 'aloka_games_total{ruleset="awale"} 6.0' in figures


def test_a_members_poll_of_a_public_event_costs_one_query_and_no_session(
    cast, course, django_assert_num_queries
):
    event, client = cast.tournament(2), client_of(course.student)

    with django_assert_num_queries(1):
        answer = client.get(f"/tournaments/{event.pk}/updates/?seen={event.revision}")

    assert (answer.status_code, "Cookie" in answer.get("Vary", "")) == (204, False)
