import pytest
from playwright.sync_api import expect

from tests.support.assignments import set_assignment
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits
from tests.support.people import client_of
from tests.support.similarity import copy_of, finish_reports, hand_in_files, own_work

pytestmark = pytest.mark.slow


def test_from_the_report_to_a_line_by_keyboard(live_server, course, page):
    assignment = set_assignment(course)
    hand_in_files(course, assignment, course.student, own_work(1))
    hand_in_files(course, assignment, course.classmate, copy_of(1))
    session = client_of(course.teacher).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/assignments/{assignment.pk}/similarity/")
    expect(page.get_by_text("The sources are being compared.")).to_be_visible()
    finish_reports()

    compare = page.get_by_role("link", name="Compare Ants, Bees")
    expect(compare).to_be_visible()
    assert_fits(page)
    compare.press("Enter")
    page.get_by_role("navigation", name="Passages").get_by_text("2", exact=True).press("Enter")
    expect(page.locator("#passage-2")).to_be_focused()
    assert_fits(page)
    page.set_viewport_size(DESKTOP)
    assert_accessible(page)

    line = page.locator("#passage-2 .alike").first.inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("tr:target")).to_be_in_viewport()
    assert page.locator("tr:target").inner_text() == line
