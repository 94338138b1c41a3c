"""Each way in which a browser could lose what an author has typed."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.editor import (
    code_on,
    expect_saving,
    fill_account_form,
    replace_code,
    start_draft,
    stored_texts,
    type_at_end,
)
from tests.support.people import client_of

pytestmark = pytest.mark.slow

SAVE = "**/save/"


@pytest.fixture
def page(cast, live_server, new_page, console_errors):
    """On a new draft. These tests make requests fail, so the browser's reports of that pass."""
    page = new_page(base_url=live_server.url)
    log_in(page, live_server, cast.owner)
    page.goto("/editor/")
    start_draft(page)
    yield page
    page.context.close()
    console_errors[:] = [each for each in console_errors if "Failed to load resource" not in each]


def log_in(page, live_server, user):
    session = client_of(user).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])


def cut_off(page):
    page.route(SAVE, lambda route: route.abort())


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("#saving")).to_have_attribute("data-state", re.compile("."))
    return tab


def test_text_typed_just_before_a_reload_is_still_there(page):
    cut_off(page)
    type_at_end(page, "# naïve")
    page.reload()
    expect_saving(page, "unsaved")
    assert code_on(page).endswith("# naïve")

    page.unroute(SAVE)
    type_at_end(page, " and more")

    expect_saving(page, "saved")
    assert stored_texts(page)["main.py"].endswith("# naïve and more")
    assert len(stored_texts(page)) == 3 and page.evaluate("localStorage.length") == 0


def test_a_lost_connection_is_shown_and_then_made_good(page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(SAVE, lose_the_answer, times=1)
    type_at_end(page, "# one")
    expect(page.locator("#trouble")).to_contain_text("This browser keeps your text")
    page.context.set_offline(True)
    page.keyboard.type(" two")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#run-state")).to_contain_text("The site is not answering")

    page.context.set_offline(False)

    expect_saving(page, "saved")
    expect(page.locator("#trouble")).to_be_hidden()
    assert stored_texts(page)["main.py"].endswith("# one two")
    assert len(stored_texts(page)) == 3


def test_after_an_expired_login_the_first_tab_saves_with_the_new_token(page):
    def token():
        return next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")

    old_token = token()
    page.context.clear_cookies(name="sessionid")
    type_at_end(page, "# before")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Log in, in a new tab").click()
    fill_account_form(opened.value, "owner")
    expect_saving(opened.value, "saved")
    opened.value.close()

    type_at_end(page, " and after")

    expect_saving(page, "saved")
    assert token() != old_token
    assert stored_texts(page)["main.py"].endswith("# before and after")
    assert len(stored_texts(page)) == 3


def test_a_second_tab_follows_the_first_and_a_conflict_keeps_both_texts(page):
    tab = second_tab(page)
    replace_code(page, "# shared")
    expect(tab.locator("#code")).to_contain_text("# shared")

    cut_off(tab)
    type_at_end(page, " first")
    expect_saving(page, "saved")
    type_at_end(tab, " second")
    tab.unroute(SAVE)

    tab.locator("#conflicts").get_by_role("link", name="main.py.copy-1.txt").click()
    assert code_on(tab) == "# shared first"
    expect(page.locator("#code")).to_contain_text("# shared second")
    expect(page.locator("#conflicts")).to_contain_text("Both texts are kept")
    stored = stored_texts(page)
    assert (stored["main.py"], stored["main.py.copy-1.txt"]) == (code_on(page), code_on(tab))


def test_the_next_user_of_the_browser_does_not_get_unsaved_text(cast, live_server, page):
    address, tab = page.url, second_tab(page)
    for each, text in ((page, "# secret one"), (tab, "# secret two")):
        cut_off(each)
        replace_code(each, text)
    tab.close()
    page.goto("/")

    log_in(page, live_server, cast.other)
    assert page.goto(address).status == 404
    page.unroute(SAVE)
    page.goto("/editor/")
    start_draft(page)
    assert "secret" not in code_on(page) + str(stored_texts(page))

    log_in(page, live_server, cast.owner)
    page.goto(address)
    expect(page.locator("#conflicts")).to_be_visible()
    assert {"# secret one", "# secret two"} < set(stored_texts(page).values())


def test_text_past_the_limit_stays_on_the_page_until_it_fits(page, settings):
    settings.ALOKA_MAX_DRAFT_KB = 8
    replace_code(page, "#" * 9000)
    expect(page.locator("#trouble")).to_contain_text("at most 8 KB")
    page.reload()
    expect_saving(page, "unsaved")
    assert code_on(page) == "#" * 9000

    replace_code(page, "# short")

    expect_saving(page, "saved")
    assert stored_texts(page)["main.py"] == "# short"


def test_a_browser_with_no_room_warns_before_the_tab_closes(page):
    fill = """() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }
    }"""
    page.evaluate(fill)
    cut_off(page)
    type_at_end(page, "# at risk")
    expect(page.locator("#trouble")).to_contain_text("do not close this tab")

    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
