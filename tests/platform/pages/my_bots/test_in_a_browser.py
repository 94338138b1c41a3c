import re

import pytest
from playwright.sync_api import expect

from aloka_sandbox.starters import starter_files
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.slow

STARTER = next(text for name, text in starter_files("python").items() if name.endswith(".py"))
RESIGNS = """\
import sys
for line in sys.stdin:
    answer = {"game": "ready", "turn": "resign"}.get(line.split()[0])
    if answer:
        print(answer, flush=True)
"""


def sign_up(page, site, name):
    page.goto(f"{site.url}/account/signup/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("link", name="Upload a bot").click()
    page.wait_for_url("**/upload/")


def drop(page, *files):
    """Each file is a name, a text and how many times the text is repeated."""
    page.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, text, times] of files) {
                dataTransfer.items.add(new File([text.repeat(times)], name));
            }
            const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
            document.querySelector(".drop").dispatchEvent(drop);
        }""",
        files,
    )


def send(page):
    page.get_by_role("button", name="Upload").click()


def check(page):
    assert_accessible(page)
    assert_fits(page)


def test_an_author_goes_from_signing_up_to_a_loss(site, page):
    sign_up(page, site, "efua")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    errors = page.locator("#upload-errors")

    drop(page, ["huge.py", "#", 21 * 1024 * 1024])
    expect(errors).to_contain_text("huge.py: An upload may be at most 20 MB")
    drop(page, ["a.py", "#", 1], ["b.py", "#", 1])
    expect(errors).to_contain_text("one zip")
    send(page)
    assert posts == []

    drop(page, ["quitter.py", "def broken(:\n", 1])
    expect(page.get_by_label("Name")).to_have_value("quitter")
    page.get_by_label("Name").fill("house:quitter")
    send(page)
    expect(page.get_by_text("kept for the house bots")).to_be_visible()
    check(page)
    page.get_by_label("Name").fill("quitter")
    send(page)  # The file is still there.
    expect(page.locator("#build")).to_have_attribute("data-status", "failed")
    expect(page.get_by_label("Build log")).to_contain_text("SyntaxError")
    check(page)

    page.get_by_role("link", name="Upload a fix").click()
    page.wait_for_url("**/upload/?bot=*")
    drop(page, ["fixed.py", RESIGNS, 1])
    send(page)
    expect(page.get_by_role("heading", name="quitter v2")).to_be_visible()
    expect(page.locator("#build")).to_have_attribute("data-status", "ready")

    [bot] = site.get("bots", name="quitter")["items"]
    site.finished(site.start_tournament([bot["active_version"], site.house_version("random")]))
    page.goto(f"{site.url}/my-bots/")
    check(page)
    page.get_by_role("link", name="Losses").click()
    expect(page.get_by_text("Lost", exact=True)).to_have_count(2)
    check(page)
    page.get_by_label("Ending").select_option("crash")
    expect(page.get_by_text("No game matches")).to_be_visible()
    page.get_by_label("Ending").select_option("resign")
    page.get_by_role("link", name=re.compile(r"Game \d+")).first.click()
    expect(page).to_have_url(re.compile(r"/games/\d+/$"))

    page.goto(f"{site.url}/ratings/awale/")
    page.get_by_role("searchbox").fill("EFUA")
    expect(page.locator("tbody tr")).to_have_count(1)
    # Which of the two depends on whom other tests have set against house:random on this site.
    expect(page.locator("tbody tr")).to_contain_text(re.compile("provisional|cut off"))

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    own = f"/my-bots/{bot['id']}/"
    for path in ("/ratings/awale/", f"/bots/{bot['id']}/", "/games/", own, "/account/tokens/"):
        page.goto(site.url + path)
        check(page)


def test_a_candidate_is_compared_and_made_active_on_a_phone(site, new_page):
    page = new_page(viewport=PHONE)
    sign_up(page, site, "abena")
    drop(page, ["careful.py", RESIGNS, 1])
    send(page)
    expect(page.get_by_role("heading", name="Ready to play")).to_be_visible()

    page.goto(f"{site.url}/my-bots/upload/")
    drop(page, ["careful.py", f"{RESIGNS}# {'long' * 60}\n".replace("\n", "\r\n"), 1])
    page.get_by_label("Note").fill("A long comment")
    page.get_by_label("Keep it as a candidate").check()
    send(page)
    expect(page.get_by_role("link", name="Test it")).to_be_visible()
    check(page)

    page.get_by_role("link", name="Changes").click()
    expect(page.locator("tr.added, tr.removed")).to_have_count(1)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        check(page)
    page.get_by_role("link", name="careful").click()
    expect(page.locator(".versions li").first).to_contain_text("A long comment")
    check(page)
    page.get_by_role("button", name="Make active").press("Enter")
    expect(page.get_by_text("careful v2 is now active.")).to_be_visible()


def test_an_upload_that_is_cut_off_can_be_sent_again(site, page, console_errors):
    sign_up(page, site, "kofi")
    page.route("**/upload/", lambda route: route.abort(), times=1)
    drop(page, ["broken.py", "def broken(:\n", 1])

    send(page)
    expect(page.locator("#upload-errors")).to_contain_text("did not get through")
    send(page)

    expect(page.get_by_role("heading", name="broken v1")).to_be_visible()
    assert "ERR_FAILED" in console_errors.pop()


def test_an_upload_and_its_build_need_no_javascript(site, new_page):
    page = new_page(java_script_enabled=False)
    sign_up(page, site, "yaw")

    file = {"name": "bot.py", "mimeType": "text/plain", "buffer": STARTER}
    page.get_by_label("Drop your bot here").set_input_files(file)
    page.get_by_label("Name").fill("plain")
    send(page)

    expect(page.locator("#build")).to_have_attribute("data-status", "ready")


def test_the_ways_in_are_accessible(site, new_page):
    page = new_page(viewport=PHONE)
    for path in ("login/", "signup/", "password/reset/"):
        page.goto(f"{site.url}/account/{path}")
        check(page)


def test_the_form_asks_about_a_similar_name_and_keeps_the_file(site, page):
    page.set_viewport_size(PHONE)
    sign_up(page, site, "Ọláyẹ̀mí")
    drop(page, ("Tortue.py", RESIGNS, 1))
    send(page)
    page.wait_for_url("**/versions/1/")

    page.goto(f"{site.url}/my-bots/upload/")
    drop(page, ("tortue.py", RESIGNS, 1))
    send(page)
    expect(page.get_by_label("Version 2 of “Tortue”")).to_be_focused()
    check(page)
    page.keyboard.press("Space")
    send(page)
    page.wait_for_url("**/versions/2/")
