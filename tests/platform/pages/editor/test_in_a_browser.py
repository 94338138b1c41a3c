"""The editor on a real site. A breach of the content security policy is logged, and so fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.bots import python_bot
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.editor import (
    code_on,
    cursor_line,
    expect_saving,
    fill_account_form,
    replace_code,
    run,
    start_draft,
    stored_texts,
    submit,
    type_at_end,
)

pytestmark = pytest.mark.slow


def begin(page, site, name, **choices):
    page.goto(f"{site.url}/account/signup/?next=/editor/")
    fill_account_form(page, name)
    start_draft(page, **choices)


def moves_on(page):
    return page.locator(".moves .move").all_inner_texts()


def change_file(page, action, name=None):
    if action != "add":
        page.locator(".file-bar summary").click()
    page.locator(f"[data-file={action}]").click()
    if name:
        page.get_by_label("File name").fill(name)
    page.keyboard.press("Enter")


def test_a_game_has_a_log_for_each_move_and_can_be_played_again(site, page):
    begin(page, site, "logger")
    logging = "print('<b>turn', turns, file=sys.stderr)"
    replace_code(page, python_bot(turn=logging))
    page.get_by_label("Opponent").select_option(str(site.house_version("random")))
    page.get_by_label("Your seat").select_option("N")
    run(page)
    first_game = moves_on(page)

    own = page.locator(".moves button:has(.seat.N):not(:has-text('opening'))")
    own.nth(1).click()
    log = page.locator("#move-log pre")
    expect(log).to_have_text("<b>turn 2")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(log).to_have_text("<b>turn 1")
    expect(page.locator("#move-log h2")).to_contain_text(f"move {own.first.get_attribute('value')}")

    crashing = python_bot(turn=f"{logging}; assert turns < 3")
    replace_code(page, crashing)
    run(page, keys="Control+Shift+Enter")
    assert moves_on(page) == first_game[: len(moves_on(page))] and own.count() == 2
    expect(page.locator("#run-state")).to_have_attribute("data-outcome", "lost")

    page.reload()
    page.locator("#advice").get_by_role("link", name=re.compile("main.py")).click()
    assert "assert turns" in crashing.splitlines()[cursor_line(page) - 1]
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text(str(cursor_line(page)))
    assert own.count() == 2
    assert_accessible(page)

    replace_code(page, python_bot(start="time.sleep(30)"))
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#run-state")).to_contain_text("The run was stopped")


def test_a_compilers_error_leads_to_its_line_in_another_file(site, page, console_errors):
    begin(page, site, "compiler", start="c", ruleset="mweso")
    type_at_end(page, '#include "lib/score.h"')
    change_file(page, "add", "main.c")
    expect(page.get_by_role("dialog")).to_contain_text("clashes")
    assert "400" in console_errors.pop()
    page.get_by_label("File name").fill("score.h")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="score.h")).to_have_attribute("aria-pressed", "true")
    page.keyboard.insert_text("// Scores.\nint score = missing;\n")
    change_file(page, "rename", "lib/score.h")
    page.get_by_role("button", name="lib/score.h").click()
    page.get_by_role("button", name="README.md").click()
    change_file(page, "delete")
    expect(page.locator("#files button")).to_have_text(["aloka.toml", "lib/score.h", "main.c"])

    run(page, "failed")
    page.locator("#build-log").get_by_role("link", name="lib/score.h:2:13").click()
    page.keyboard.type("0;//")
    assert code_on(page) == "// Scores.\nint score = 0;//missing;\n"
    run(page)
    assert len(moves_on(page)) > 2

    type_at_end(page, "int other = oops;")
    submit(page, "failed")
    page.locator("#submission").get_by_role("link", name=re.compile("score.h:3")).first.click()
    assert cursor_line(page) == 3

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name="Your drafts").click()
    assert_fits(page)
    assert_accessible(page)


def test_the_keyboard_goes_into_the_code_and_out_again(site, page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def is_in_the_code():
        return page.evaluate("document.activeElement.closest('#code') !== null")

    begin(page, site, "typist", start="neural")
    page.get_by_role("button", name="main.py").focus()
    press("ArrowLeft")
    expect(page.locator("#not-text")).to_contain_text("not text")
    press("ArrowRight", "Tab", "Tab", "Tab", "Enter", "Control+End", "Tab", "x")
    assert code_on(page).endswith("\n    x")

    # Ace loads or builds these on demand.
    press("Backspace", "i", "m", "Control+Space")
    expect(page.locator(".ace_autocomplete")).to_contain_text("import")
    press("Escape", "Control+f")
    expect(page.get_by_placeholder("Search for")).to_be_focused()
    press("Escape")
    expect(page.get_by_placeholder("Search for")).to_be_hidden()  # Ace closes it from a timer.
    press("Escape", "Shift+Tab")
    assert not is_in_the_code()
    press("Tab", "Enter", "Escape", "Tab")
    expect(page.get_by_label("Opponent")).to_be_focused()

    expect_saving(page, "saved")
    assert stored_texts(page)["main.py"].endswith("\n    im")
