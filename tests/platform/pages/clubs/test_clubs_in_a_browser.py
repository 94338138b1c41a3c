import pytest
from playwright.sync_api import expect

from aloka_tournaments.models import Club
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.cast import PASSWORD
from tests.support.people import client_of

pytestmark = pytest.mark.slow


def test_a_club_from_its_start_to_its_erasure(live_server, cast, new_page):
    teacher, student = new_page(), new_page(viewport=PHONE, locale="fr-FR")
    session = client_of(cast.organiser).cookies["sessionid"].value
    teacher.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    teacher.goto(f"{live_server.url}/clubs/new/")
    teacher.get_by_label("Name").fill("Game AI")
    teacher.keyboard.press("Enter")
    teacher.get_by_role("link", name="Or share the join link").click()
    teacher.get_by_role("button", name="Make the link").click()
    link = teacher.locator("#join-link").inner_text()
    assert_accessible(teacher)

    student.goto(link)
    student.get_by_role("main").get_by_role("link", name="Créer un compte").click()
    student.locator("[name=username]").fill("ama")
    student.locator("[name=password1]").fill(PASSWORD)
    student.keyboard.press("Enter")
    student.get_by_role("button", name="Rejoindre en tant que ama").click()
    expect(student.get_by_role("heading", name="Vos bots dans ce club")).to_be_visible()

    teacher.get_by_role("link", name="Members", exact=True).click()
    teacher.get_by_role("row", name="ama").get_by_role("combobox").fill("Ants")
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Save the teams").click()
    expect(teacher.get_by_text("Saved.")).to_be_visible()
    student.reload()
    expect(student.get_by_role("heading", name="Ants")).to_be_visible()
    assert_fits(student)
    assert_accessible(student)

    teacher.get_by_role("link", name="Settings").click()
    teacher.get_by_role("link", name="Erase the club").click()
    teacher.get_by_label("Type the club’s name to confirm").fill("Game AI")
    teacher.keyboard.press("Enter")
    expect(teacher.get_by_text("The club is erased.")).to_be_visible()
    assert not Club.objects.exists()
