import pytest
from django.core.cache import caches
from django.test import Client

from aloka.accounts.api_tokens import issue_token
from aloka.pages.clubs import settings as settings_page
from aloka_tournaments.clubs import members
from aloka_tournaments.ladder import refitting
from aloka_tournaments.models import Club
from tests.support.clubs import Course
from tests.support.people import client_of, log_in, sign_up


def text(user, url):
    response = (client_of(user) if user else Client()).get(url)
    assert response.status_code == 200
    return response.content.decode()


def test_an_organiser_makes_a_club_and_only_then_sees_clubs_in_the_navigation(cast):
    def have_the_link():
        caches["pages"].clear()
        return ['href="/clubs/"' in text(u, "/learn/") for u in (cast.organiser, cast.other, None)]

    def create(user, privacy):
        return client_of(user).post("/clubs/new/", {"name": "AI", "privacy": privacy})

    assert 'href="/clubs/new/"' in text(cast.organiser, "/learn/")
    assert create(cast.other, "private").status_code == 403
    assert have_the_link() == [False, False, False]

    first_page = text(cast.organiser, create(cast.organiser, "private").url)
    assert "Next steps" in first_page
    assert '<a href="/clubs/" aria-current' in first_page
    assert have_the_link() == [True, False, False]

    assert "Next steps" not in text(None, create(cast.organiser, "public").url)
    assert have_the_link() == [True, True, True]


def test_a_private_club_looks_like_one_that_does_not_exist(course, cast):
    for pk in (course.club.pk, 999):
        assert Client().get(f"/clubs/{pk}/").url == f"/account/login/?next=/clubs/{pk}/"
        assert client_of(cast.organiser).get(f"/clubs/{pk}/").status_code == 404
    assert course.club.name not in text(cast.organiser, "/clubs/")
    assert course.club.name not in text(None, "/clubs/")
    assert course.club.name in text(course.student, "/clubs/")


def test_only_staff_see_the_roster(course):
    members.edit_member(course.member(course.teammate), name="Kofi Boateng", student_id="00417")
    course.club.members.create(name="<b>Ama</b>", team=course.member(course.student).team)
    pages = [f"/clubs/{course.club.pk}/{page}" for page in ("", "members/", "leave/")]

    for url in pages:
        seen = text(course.student, url)
        assert "teammate" in seen
        assert [secret for secret in ("Kofi", "00417", "Ama") if secret in seen] == []
    assert "&lt;b&gt;Ama" in text(course.teacher, pages[0])
    assert "Joined: 3 of 4" in text(course.teacher, pages[0])
    assert "00417" in text(course.teacher, pages[1])


@pytest.mark.parametrize("is_private", [True, False])
def test_the_ratings_table_holds_the_clubs_bots_alone(cast, is_private):
    course = Course(cast, is_private=is_private).fill()
    cast.play(cast.tournament([cast.version("stranger"), cast.version()]))
    cast.play(course.tournament())
    refitting.refit(course.ant.bot.scale)

    response = client_of(course.teammate).get(f"/clubs/{course.club.pk}/ratings/")

    rows = response.context["unsettled"].rows
    assert [(row.bot.name, row.rating.games) for row in rows] == [("ant-bot", 2), ("bee-bot", 2)]
    assert response.content.count(b'class="mine"') == 1
    assert ("ant-bot" in text(None, "/ratings/awale/")) != is_private


def test_an_invitation_works_through_sign_up_on_a_closed_private_site(course, settings):
    settings.ALOKA_SIGNUP, settings.ALOKA_PRIVATE = "invitation", True
    row = course.club.members.create(name="Ama Mensah", invitation="one-use")
    client, link = Client(), "/clubs/join/one-use/"

    assert b"/account/signup/" in client.post(link).content
    assert sign_up(client, "ama").url == link
    assert b"Join as ama" in client.get(link).content
    assert course.club.members.get(pk=row.pk).user is None

    assert client.post(link).url == course.club.get_absolute_url()
    assert course.club.members.get(pk=row.pk).user.username == "ama"
    for used in (Client().get(link), Client().get("/clubs/join/wrong/")):
        assert used.status_code == 404
        assert b"has been used" in used.content
        assert course.club.name.encode() not in used.content


def test_the_join_link_works_through_login(course, cast):
    client_of(course.teacher).post(f"/clubs/{course.club.pk}/join-link/", {"link": "new"})
    link, client = f"/clubs/join/{Club.objects.get().join_code}/", Client()
    shown = text(course.teacher, f"/clubs/{course.club.pk}/settings/")
    assert link in shown
    assert "data:image/svg+xml" in shown

    client.get(link)
    assert log_in(client, cast.other.username).url == link
    client.post(link)

    assert not course.member(cast.other).is_staff


def test_saving_teams_changes_only_what_was_edited_and_a_refusal_keeps_the_typing(course):
    client, url = client_of(course.teacher), f"/clubs/{course.club.pk}/teams/"
    student, classmate = course.member(course.student).pk, course.member(course.classmate).pk
    form = {f"team-{student}": "Stale", f"was-{student}": "Stale", f"was-{classmate}": "Bees"}

    refused = client.post(url, form | {f"team-{classmate}": "x" * 61}).content.decode()
    assert "at most 60 characters" in refused
    assert "x" * 61 in refused

    client.post(url, form | {f"team-{classmate}": "Ants"})
    assert course.club.teams.get().members.count() == 3


def test_staff_add_match_and_remove_a_member(course, cast):
    client, base = client_of(course.teacher), f"/clubs/{course.club.pk}/members/"
    row = course.club.members.create(name="Ama")
    foreign = Course(cast, prefix="x-").club.members.create(name="Elsewhere")

    assert "no account “nobody”" in client.post(f"{base}add/", {"user": "nobody"}).content.decode()
    client.post(f"{base}add/", {"user": f" {cast.other.username.upper()} ", "team": "Bees"})
    added = course.member(cast.other)
    assert client.post(f"{base}{added.pk}/match/", {"other": foreign.pk}).status_code == 200
    assert client.get(f"{base}{foreign.pk}/").status_code == 404
    client.post(f"{base}{added.pk}/match/", {"other": row.pk})
    assert course.member(cast.other) == row

    removal = f"{base}{course.member(course.classmate).pk}/remove/"
    assert "pass to the teammate other" in text(course.teacher, removal)
    assert client_of(course.student).post(removal).status_code == 404
    client.post(removal)
    assert cast.other.bots.get().name == "bee-bot"


def test_closing_an_account_says_first_what_happens_in_its_clubs(course):
    assert "pass to the teammate teammate" in text(course.student, "/account/delete/")
    assert "no teammate to take" in text(course.classmate, "/account/delete/")
    assert "its only staff" in text(course.teacher, "/account/delete/")


def test_erasing_needs_the_name_and_goes_on_where_it_stopped(course, monkeypatch):
    client, url = client_of(course.teacher), f"/clubs/{course.club.pk}/erase/"

    assert "not the club’s name" in client.post(url, {"name": "Game AI"}).content.decode()
    assert Club.objects.get().archived_at is None
    with monkeypatch.context() as patch:
        patch.setattr(settings_page, "ERASING_SECONDS", 0)
        assert b"Continue erasing" in client.post(url, {"name": "game ai 101"}).content
    assert client.post(url, {"name": "Game AI 101"}).url == "/clubs/"
    assert not Club.objects.exists()


def test_only_an_organiser_among_the_staff_makes_a_copy(course, cast):
    url = f"/clubs/{course.club.pk}/copy/"
    assert client_of(course.teacher).post(url, {"name": "2027"}).status_code == 403
    assert client_of(cast.organiser).post(url, {"name": "2027"}).status_code == 404

    members.add_member(course.club, cast.organiser.pk, is_staff=True)
    answer = client_of(cast.organiser).post(url, {"name": "2027"})

    assert answer.url == course.club.copies.get().get_absolute_url()


def test_the_api_makes_a_club_and_lists_its_members_to_staff(cast):
    def api(user):
        return Client(headers={"Authorization": f"Bearer {issue_token(user, 'test')}"})

    def post(client, route, **body):
        return client.post(f"/api/v1/{route}", body, content_type="application/json")

    staff, member, outsider = api(cast.organiser), api(cast.owner), api(cast.other)
    assert post(member, "clubs", name="AI", private=True).status_code == 403
    pk = post(staff, "clubs", name="AI", private=True).json()["id"]
    route = f"clubs/{pk}/members"
    Club.objects.get().members.create(name="Ama", student_id="007", invitation="one-use")

    assert post(staff, route, user="owner", team="Ants").json()["team"] == "Ants"
    assert post(staff, route, user="nobody").status_code == 400
    assert post(member, route, user="owner", staff=True).status_code == 403
    assert post(outsider, route, user="other").status_code == 404

    fields = ("user", "staff", "team", "student_id", "invitation")
    listed = staff.get(f"/api/v1/{route}").json()["items"]
    assert [[each[field] for field in fields] for each in listed] == [
        ["organiser", True, None, "", None],
        [None, False, None, "007", "http://testserver/clubs/join/one-use/"],
        ["owner", False, "Ants", "", None],
    ]
    assert member.get(f"/api/v1/{route}").status_code == 404
    assert [c.get("/api/v1/clubs").json()["count"] for c in (member, outsider)] == [1, 0]
    assert [c.get(f"/api/v1/clubs/{pk}").status_code for c in (member, outsider)] == [200, 404]


def test_an_admin_finds_clubs_and_members_and_can_archive(course, cast):
    admin = cast.user("admin", is_staff=True, is_superuser=True)
    base = "/admin/tournaments/"
    assert "classmate" in text(admin, f"{base}member/?q=Game")
    assert "Next steps" in text(admin, course.club.get_absolute_url())

    client_of(admin).post(f"{base}club/", {"action": "archive", "_selected_action": course.club.pk})

    assert "is archived" in text(course.student, course.club.get_absolute_url())
