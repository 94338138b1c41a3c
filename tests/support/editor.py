"""Using the editor in a browser, as an author does."""

import io
import zipfile

from playwright.sync_api import expect

from tests.support.cast import PASSWORD


def fill_account_form(page, name):
    """That of signing up, or that of logging in."""
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    expect(page.locator(".site-tool .name")).to_have_text(name)


def start_draft(page, start="python", ruleset="awale"):
    """From the editor's first page."""
    page.locator(f"[name=start][value={start}]").check()
    page.locator(f"[name=ruleset][value={ruleset}]").check()
    page.get_by_role("button", name="Start writing").click()
    expect_saving(page, "saved")


def expect_saving(page, state):
    expect(page.locator("#saving")).to_have_attribute("data-state", state)


def code_on(page):
    return page.evaluate("ace.edit('code').getValue()")


def cursor_line(page):
    return page.evaluate("ace.edit('code').getCursorPosition().row + 1")


def type_at_end(page, text):
    page.locator("#code").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def replace_code(page, text):
    """As by pasting, so that no bracket or indent is added."""
    page.locator("#code").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def run(page, status="finished", keys="Control+Enter"):
    with page.expect_response("**/runs/"):
        page.keyboard.press(keys)
    expect(page.locator("#run-state")).to_have_attribute("data-status", status)


def submit(page, status="ready", *, name=None, note="", role="active"):
    page.locator("#submit").click()
    dialog = page.get_by_role("dialog")
    if name:
        dialog.get_by_label("Name").fill(name)
    dialog.get_by_label("Note").fill(note)
    dialog.locator(f"[value={role}]").check()
    dialog.get_by_role("button", name="Submit").click()
    expect(dialog).to_have_count(0)
    expect(page.locator("#submission")).to_have_attribute("data-status", status)


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def stored_texts(page):
    """The draft's files as the site has them."""
    files = unzipped(page.request.get(f"{page.url}draft.zip").body())
    return {name: content.decode(errors="replace") for name, content in files.items()}
