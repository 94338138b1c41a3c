import pytest
from playwright.sync_api import expect

from tests.support.assignments import play_checks, student_loses
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.people import client_of

pytestmark = pytest.mark.slow


def test_a_teacher_sets_checks_and_a_student_follows_them(live_server, course, cast, new_page):
    teacher, student = new_page(timezone_id="Africa/Kampala"), new_page(viewport=PHONE)
    for page, user in ((teacher, course.teacher), (student, course.student)):
        session = client_of(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(f"{live_server.url}/clubs/{course.club.pk}/assignments/")

    teacher.get_by_role("link", name="New assignment").click()
    teacher.get_by_label("Name", exact=True).fill("Search")
    teacher.get_by_label("Statement").fill("# Goal\nBeat **greedy**.\n\n|n|\n|-:|\n|1|")
    teacher.get_by_label("Deadline").fill("2999-05-21T18:00")
    teacher.get_by_role("button", name="Add a check").click()
    teacher.get_by_role("button", name="Remove this check").first.click()
    teacher.get_by_label("Games").fill("2")
    expect(teacher.locator("#check-rows output")).to_contain_text(
        "70% would fail 51.0% of the time"
    )
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Create the assignment").click()
    expect(teacher.get_by_role("heading", name="Goal")).to_be_visible()
    assert course.club.assignments.get().deadline.hour == 15

    student.reload()
    student.get_by_role("link", name="Search").click()
    assert_accessible(student)
    assert_fits(student)
    student.get_by_role("button", name="Hand in this version").click()
    expect(student.get_by_role("heading", name="being played")).to_be_visible()
    play_checks(cast, student_loses)
    expect(student.get_by_text("It scored 0 in 2 games.")).to_be_visible()
    assert_accessible(student)
    assert_fits(student)

    teacher.get_by_role("link", name="Grades").click()
    assert_accessible(teacher)
    teacher.get_by_role("table").get_by_role("link", name="teammate").click()
    teacher.get_by_label("Points").fill("1")
    teacher.get_by_label("Reason").fill("A good try")
    teacher.get_by_role("button", name="Change the grade").click()
    expect(teacher.get_by_text("Saved.")).to_be_visible()
    student.get_by_role("link", name="Back to the assignment").click()
    expect(student.get_by_text("A good try")).to_be_visible()
