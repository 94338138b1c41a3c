import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits


@pytest.mark.slow
def test_a_student_signs_in_under_the_strict_policy(live_server, turn_on, student, new_page):
    turn_on(live_server.url)
    page = new_page(viewport=PHONE)

    def check():
        assert_fits(page)
        assert_accessible(page)

    login = page.goto(f"{live_server.url}/account/login/?next=/account/")
    assert "form-action 'self'" in login.headers["content-security-policy"]
    check()
    page.get_by_role("button", name="Continue with Legon <U>").click()
    page.get_by_placeholder("sub").fill(student("ama@example.edu"))
    page.get_by_role("button", name="Authorize").click()
    expect(page.get_by_role("heading", name="Choose your name")).to_be_visible()
    check()
    page.get_by_label("Username").fill("ama")
    page.keyboard.press("Enter")

    page.get_by_role("button", name="Connect GitHub").click()
    expect(page.get_by_role("button", name="Disconnect GitHub")).to_be_visible()
    check()
