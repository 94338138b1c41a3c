"""Making bots for a club, and sharing them in a team."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from aloka_tournaments.bots import stopped_building
from aloka_tournaments.clubs import archiving, members
from aloka_tournaments.models import Bot, Draft, Match, Version
from tests.support.clubs import Course
from tests.support.mail import send_all_mail
from tests.support.people import api_of, client_of


def send(user, name, **fields):
    file = SimpleUploadedFile("bot.py", b"print(1)\n")
    return api_of(user).post("/api/v1/versions", {"bot": name, "file": file} | fields)


def test_a_bot_keeps_its_club_and_a_teammate_adds_versions_to_it(course):
    first = send(course.student, "new", club=course.club.pk).json()
    later = [
        send(course.student, "new").json(),
        send(course.teammate, "new").json(),
        send(course.teammate, "new", club=course.club.pk).json(),
    ]
    rival = send(course.classmate, "new", club=course.club.pk).json()

    assert first["club"] == course.club.pk
    assert [(each["bot_id"], each["number"]) for each in later] == [
        (first["bot_id"], n) for n in (2, 3, 4)
    ]
    assert rival["bot_id"] != first["bot_id"]


def test_a_name_that_is_taken_outside_the_club_is_refused(cast, course):
    public = cast.version("mine", owner=course.student)

    answer = send(course.student, "mine", club=course.club.pk)

    assert answer.status_code == 400
    assert "outside this club" in answer.json()["detail"]
    assert public.bot.versions.count() == 1


def test_ones_own_bot_comes_before_the_teams_unless_the_club_is_named(cast, course):
    own = cast.version("ant-bot", owner=course.teammate)

    assert send(course.teammate, "ant-bot").json()["bot_id"] == own.bot_id
    assert (
        send(course.teammate, "ant-bot", club=course.club.pk).json()["bot_id"] == course.ant.bot_id
    )


def test_a_name_that_two_of_ones_teams_use_needs_the_club(cast, course):
    second = Course(cast, "Second", prefix="x-")
    members.add_member(second.club, course.teammate.pk, team="Ants")
    bot = second.ant.bot

    assert "Choose the club" in send(course.teammate, "ant-bot").json()["detail"]
    assert send(course.teammate, "ant-bot", club=second.club.pk).json()["bot_id"] == bot.pk


def test_only_members_make_bots_for_a_club(cast, course):
    public = Course(cast, "Open", is_private=False, prefix="x-")

    assert send(cast.other, "new", club=course.club.pk).status_code == 404
    assert "Only the members" in send(cast.other, "new", club=public.club.pk).json()["detail"]
    page = client_of(cast.other).post(
        "/my-bots/upload/",
        {
            "name": "new",
            "ruleset": "awale",
            "club": course.club.pk,
            "file": SimpleUploadedFile("bot.py", b"1"),
        },
    )
    assert "You are not a member of that club" in page.text
    assert not Bot.objects.filter(name="new").exists()


def test_a_teammate_cannot_go_round_the_limit_on_uploads(course, settings):
    settings.ALOKA_MAX_UPLOADS_PER_HOUR = 2

    assert [send(course.teammate, "ant-bot").status_code for _ in "ab"] == [201, 429]


def test_the_forms_offer_a_club_only_to_its_members(cast, course):
    for path in ("/my-bots/upload/", "/editor/"):
        chosen = f'<option value="{course.club.pk}" selected>Game AI 101'
        assert chosen in client_of(course.student).get(f"{path}?club={course.club.pk}").text
        assert 'name="club"' not in client_of(cast.other).get(path).text


def test_a_draft_remembers_its_club_until_it_is_submitted(course):
    client = client_of(course.student)
    path = client.post(
        "/editor/", {"start": "python", "ruleset": "awale", "club": course.club.pk}
    ).url

    club = client.get(path).context["form"]["club"].value()
    client.post(f"{path}submit/", {"name": "new", "role": "active", "club": club})

    assert Bot.objects.get(name="new").club == course.club


def test_a_teammate_lists_edits_tests_and_promotes_the_teams_bot(cast, course):
    client, api, bot = client_of(course.teammate), api_of(course.teammate), course.ant.bot
    assert "ant-bot" in client.get("/my-bots/").text
    assert "Team Ants" in client.get(bot.get_absolute_url()).text
    listed = api.get("/api/v1/bots?owner=teammate&shared=true").json()["items"]
    assert [each["id"] for each in listed] == [bot.pk]

    path = client.get(f"/editor/?version={course.ant.pk}").url
    assert Draft.objects.get().club == course.club
    client.post(f"{path}submit/", {"name": "ant-bot", "role": "candidate"})
    candidate = cast.build(bot.versions.get(number=2))
    terms = {"version": candidate.pk, "opponent": course.ant.pk, "games": 20, "promote": True}
    match = Match.objects.get(
        pk=api.post("/api/v1/challenges", terms, "application/json").json()["id"]
    )
    cast.play_slice(match, judge=lambda south, north: "S" if south == candidate else "N")

    assert Bot.objects.get(pk=bot.pk).active_version == candidate


def test_a_public_clubs_bot_names_its_team_only_to_members(cast):
    public = Course(cast, "Open", is_private=False).fill()

    page = client_of(cast.other).get(public.ant.bot.get_absolute_url()).text

    assert "Open" in page
    assert "Ants" not in page


def test_bots_of_two_private_clubs_never_meet(cast, course):
    second = Course(cast, "Second", prefix="x-")
    members.add_member(second.club, course.student.pk)
    terms = {"version": course.ant.pk, "opponent": second.bee.pk}

    answer = api_of(course.student).post("/api/v1/challenges", terms, "application/json")

    assert "two private clubs" in answer.json()["detail"]


@pytest.mark.parametrize(
    "action", ["", "retire/", "delete/", "versions/1/activate/", "versions/1/note/"]
)
def test_an_archived_clubs_bot_cannot_change(course, action):
    bot = course.version(course.student, "ant-bot").bot
    archiving.archive(course.club)
    before = list(Bot.objects.values()), list(Version.objects.values())

    page = client_of(course.student).post(
        f"/my-bots/{bot.pk}/{action}", {"name": "new", "note": "new"}, follow=True
    )

    assert "This club is archived, so nothing in it can change." in page.text
    assert (list(Bot.objects.values()), list(Version.objects.values())) == before


def test_an_archived_club_takes_no_upload_or_challenge(course):
    archiving.archive(course.club)
    terms = {"version": course.ant.pk, "opponent": course.bee.pk}

    for answer in (
        send(course.student, "ant-bot"),
        send(course.student, "new", club=course.club.pk),
        api_of(course.student).post("/api/v1/challenges", terms, "application/json"),
    ):
        assert "archived" in answer.json()["detail"]


def test_the_team_and_the_staff_are_told_of_a_broken_build_and_no_organiser(
    cast, course, mail_server, django_capture_on_commit_callbacks
):
    for user in (cast.organiser, course.teacher, course.student, course.teammate, course.classmate):
        user.email = f"{user.username}@example.org"
        user.save()

    with django_capture_on_commit_callbacks(execute=True):
        stopped_building.withdraw(course.ant.pk, "It broke.")

    send_all_mail()
    told = {to.split("@")[0] for (to,), _message in mail_server.received}
    assert told == {"teacher", "student", "teammate"}
