import io

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from aloka.accounts.api_tokens import issue_token
from aloka_tournaments.clubs.rosters.importing import import_file
from aloka_tournaments.models import Mail
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.cast import PASSWORD
from tests.support.clubs import Course
from tests.support.mail import MailServer, send_all_mail
from tests.support.people import client_of
from tests.support.servers import wait_for
from tests.support.site import Site
from tests.support.visits import sign_up

ROSTER = "Name,Email,ID\n<b>Ama</b>,ama@example.org,007\nKofi,nobody@example.org,008\nYaw,,009\n"


@pytest.fixture
def course(cast):
    course = Course(cast)
    course.url, course.staff = course.club.get_absolute_url(), client_of(course.teacher)
    return course


def load(course, text=ROSTER):
    import_file(course.club, io.BytesIO(text.encode()))
    return course.club.members.get(student_id="007")


def file_of(text):
    return {"file": SimpleUploadedFile("list.csv", text.encode())}


def press(course, page, **changes):
    """Send the form of a preview as a browser would."""
    form = BeautifulSoup(page.text, "html.parser").select_one("main form")
    fields = {
        select["name"]: (select.select_one("[selected]") or select.option)["value"]
        for select in form.select("select")
    }
    shown = form.select_one("[name=shown]")["value"]
    return course.staff.post(form["action"], {**fields, "shown": shown, **changes})


def test_nothing_is_saved_until_the_teacher_has_seen_it(course):
    page = course.staff.post(course.url + "roster/", file_of("Who;Key\n<b>Ama</b>;007\n"))
    assert "Choose the column" in page.text

    page = press(course, page, header_line=1, name=0, student_id=1, save="")
    assert "New: 1." in page.text
    assert "&lt;b&gt;Ama" in page.text
    assert "<b>Ama" not in page.text
    assert course.club.members.count() == 1

    for _double_click in range(2):
        assert press(course, page, save="").url == course.url + "invitations/"
    assert course.club.members.get(user=None, student_id="007").name == "<b>Ama</b>"


def test_a_roster_with_a_wrong_row_cannot_be_saved(course):
    page = course.staff.post(course.url + "roster/", file_of(ROSTER + "Efua,efua,010\n"))

    assert "Line 5: “efua”" in page.text
    assert "Save the roster" not in page.text
    assert "Nothing was imported" in press(course, page, save="").text
    assert course.club.members.count() == 1


def test_the_api_imports_for_staff_only(course, cast, client):
    def post(user, text=ROSTER):
        headers = {"Authorization": f"Bearer {issue_token(user, 'test')}"}
        return client.post(f"/api/v1/clubs/{course.club.pk}/roster", file_of(text), headers=headers)

    assert (post(course.student).status_code, post(cast.organiser).status_code) == (403, 404)
    assert post(course.teacher).json() == {"added": 3, "updated": 0, "unchanged": 0, "skipped": []}
    assert post(course.teacher, ROSTER.replace("Yaw", "Yao")).json()["updated"] == 1
    refused = post(course.teacher, "Ama,007\n")
    assert (refused.status_code, refused.json()["detail"][:9]) == (400, "No header")


def test_each_invitation_is_mailed_once_and_a_refusal_is_shown(course, mail_server):
    ama = load(course)

    course.staff.post(course.url + "invitations/mail/")
    assert mail_server.received == []
    send_all_mail()
    course.staff.post(course.url + "invitations/mail/")
    send_all_mail()

    [(to, message)] = mail_server.received
    assert to == ["ama@example.org"]
    assert f"http://localhost/clubs/join/{ama.invitation}/" in message.get_content()
    assert "550 No such user" in course.staff.get(course.url + "invitations/").text
    assert ama.invitation not in str(list(Mail.objects.values()))

    course.staff.post(course.url + "invitations/mail/", {"refused": ""})
    assert Mail.objects.get(state="waiting").to == "nobody@example.org"


def test_a_corrected_address_gets_a_link_that_the_wrong_one_never_had(course, mail_server):
    before = load(course).invitation
    course.staff.post(course.url + "invitations/mail/")

    after = load(course, ROSTER.replace("ama@", "ama2@")).invitation
    course.staff.post(course.url + "invitations/mail/")
    send_all_mail()

    [(to, message)] = mail_server.received
    assert to == ["ama2@example.org"]
    assert after != before
    assert after in message.get_content()


def test_renewing_does_not_get_round_the_daily_limit(course, mail_server, settings):
    settings.ALOKA_MAX_CLUB_MAILS_PER_DAY = 2
    ama = load(course)
    course.staff.post(course.url + "invitations/mail/")

    course.staff.post(f"{course.url}invitations/{ama.pk}/renew/")
    page = course.staff.post(f"{course.url}invitations/{ama.pk}/mail/", follow=True)

    assert "A club may send 2 e-mails" in page.text
    assert not course.club.members.filter(invitation=ama.invitation).exists()
    assert Mail.objects.count() == 2


def test_with_no_mail_server_there_is_only_the_sheet(course):
    ama = load(course)

    assert "by e-mail" not in course.staff.get(course.url + "invitations/").text
    assert (
        "sends no e-mail" in course.staff.post(course.url + "invitations/mail/", follow=True).text
    )
    sheet = course.staff.get(course.url + "invitations/sheet/").text
    assert sheet.count("data:image/svg+xml") == 3
    assert f"http://testserver/clubs/join/{ama.invitation}/" in sheet
    assert "<b>Ama" not in sheet
    assert "Kofi" not in course.staff.get(f"{course.url}invitations/sheet/?member={ama.pk}").text


@pytest.mark.slow
def test_a_real_worker_sends_the_invitations(tmp_path, sandbox):
    with MailServer() as server:
        site = Site(tmp_path, ALOKA_EMAIL_URL=f"smtp://127.0.0.1:{server.port}")
        site.environment["ALOKA_URL"] = site.url
        with site:
            teacher = sign_up(site, "teacher", PASSWORD)
            token = site.token("teacher", organiser=True)
            club = site.post("clubs", token, json={"name": "Game AI", "private": True})["id"]
            site.post(f"clubs/{club}/roster", token, files={"file": ("list.csv", ROSTER)})
            page = f"{site.url}/clubs/{club}/invitations/"
            teacher.post(page + "mail/", {"csrfmiddlewaretoken": teacher.cookies["csrftoken"]})

            wait_for(lambda: "550 No such user" in teacher.get(page).text, "the refusal")
            wait_for(lambda: server.received, "the mail")
            [(_to, message)] = server.received
            [link] = [word for word in message.get_content().split() if word.startswith(site.url)]
            assert "Game AI" in sign_up(site, "ama", PASSWORD).get(link).text


@pytest.mark.slow
def test_from_a_file_to_the_sheet_on_a_phone(course, live_server, new_page):
    page = new_page(viewport=PHONE, color_scheme="dark")
    session = course.staff.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(f"{live_server.url}{course.url}roster/")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    page.get_by_label("List of students").set_input_files(file)

    for label in ("Read the file", "Save the roster", "Print the invitations"):
        with page.expect_navigation():
            page.get_by_text(label).click()
        assert_accessible(page)
        assert_fits(page)

    page.emulate_media(media="print")
    assert page.locator(".slip:visible").count() == 3
    assert not page.locator(".site-header").is_visible()
