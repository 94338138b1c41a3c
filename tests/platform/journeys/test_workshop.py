"""A new author makes, improves and promotes a bot, with only a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.editor import (
    code_on,
    cursor_line,
    fill_account_form,
    replace_code,
    run,
    start_draft,
    submit,
    type_at_end,
)
from tests.support.servers import wait_for
from tests.support.site import Site

pytestmark = pytest.mark.slow

LEAD = 'return int(south - north if seat == "S" else north - south)'


def active_version(site):
    [bot] = site.get("bots", name="Baobab")["items"]
    return bot["active_version"]


def rated_games(site, version):
    return sum(row["games"] for row in site.get_all("ratings") if row["version"] == version)


def test_from_the_home_page_to_a_rated_and_improved_bot(tmp_path, sandbox, page):
    # The ladder plays few games, so that the house bots do not keep the cores for long.
    with Site(tmp_path, ALOKA_LADDER="on", ALOKA_LADDER_BUDGET="2") as site:
        page.goto(site.url)
        page.get_by_role("link", name="Write your first bot").click()
        page.get_by_role("link", name="Open the editor").click()
        page.get_by_role("link", name="Make an account").click()
        fill_account_form(page, "amara")
        start_draft(page)

        # A fixed depth makes each game the same on any machine. The minus sign is her bug.
        good = code_on(page).replace("MAX_DEPTH = 20", "MAX_DEPTH = 2")
        replace_code(page, good.replace(LEAD, LEAD.replace("int(", "-int(")))
        type_at_end(page, "def oops")
        last_line = cursor_line(page)
        page.keyboard.press("Control+Home")
        run(page, "failed")
        expect(page.locator("#build-log")).to_contain_text("SyntaxError")
        page.get_by_role("link", name=re.compile(f"line {last_line}")).click()
        assert cursor_line(page) == last_line
        page.keyboard.type("# ")
        run(page)
        assert page.locator(".moves li").count() > 4
        assert site.get("bots", name="my-bot")["items"] == []

        submit(page, name="Baobab")
        expect(page.locator("#submission")).to_contain_text("plays on the ladder")
        first = active_version(site)

        replace_code(page, good)
        run(page, keys="Control+Shift+Enter")
        submit(page, note="Wants seeds", role="candidate")
        expect(page.locator("#submission h2")).to_contain_text("Baobab v2")
        assert active_version(site) == first

        page.get_by_role("link", name="Test this version").click()
        expect(page.get_by_label("Make it the active version if it passes")).to_be_checked()
        page.get_by_role("button", name="Start the test").click()
        expect(page.locator("#promotion")).to_contain_text("Baobab v2 was promoted")

        second = active_version(site)
        assert second != first
        wait_for(lambda: rated_games(site, second), "a rating from the ladder")
        page.goto(f"{site.url}/ratings/awale/")
        expect(page.get_by_role("row", name=re.compile("Baobab"))).to_contain_text("amara")
        page.close()  # It polls, and would log the end of the site as an error.
