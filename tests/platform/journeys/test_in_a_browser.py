import re

import pytest
from playwright.sync_api import expect

from aloka_engines.records import GameRecord
from tests.support.bots import python_bot
from tests.support.cast import PASSWORD
from tests.support.replays import board_on, wait_for_move


@pytest.mark.slow
def test_from_sign_up_to_upload_to_bracket_to_replay(site, page, tmp_path):
    house = [site.house_version(name, "mweso") for name in ("random", "greedy")]
    terms = {"name": "Open", "ruleset": "mweso", "format": "single-elimination", "entrants": house}
    event = site.post("tournaments", json=terms | {"admission": "public"})
    source = tmp_path / "nakato.py"
    source.write_text(python_bot())

    page.goto(f"{site.url}/account/signup/")
    page.get_by_label("Username").fill("nakato")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_url("**/my-bots/")
    page.goto(f"{site.url}/my-bots/upload/?ruleset=mweso")
    page.locator("[name=file]").set_input_files(source)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("#build")).to_have_attribute("data-status", "ready")

    page.goto(f"{site.url}/tournaments/{event['id']}/")
    page.get_by_role("button", name="Enter").click()
    expect(page.locator("#entrants")).to_contain_text("nakato")
    site.post(f"tournaments/{event['id']}/start")
    expect(page.locator("#board")).to_have_attribute("data-status", "finished")

    page.locator("a.box", has_text="nakato").last.click()
    page.get_by_role("link", name="Game 1", exact=True).click()
    page.wait_for_url(re.compile(r"/games/\d+/"))
    record = GameRecord.from_dict(site.get("games/" + re.findall(r"/games/(\d+)", page.url)[0]))
    page.get_by_role("button", name="Last move").click()
    wait_for_move(page, len(record.moves))
    assert "nakato" in (record.south, record.north)
    assert board_on(page) == record.states()[-1].pits
