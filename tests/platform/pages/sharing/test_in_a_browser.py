"""A blog on another port pastes the code that our pages offer."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.replays import wait_for_move

pytestmark = pytest.mark.slow


@pytest.fixture
def blog(tmp_path):
    """Publishes some HTML, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()

        def publish(html):
            head = '<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">'
            (tmp_path / "index.html").write_text(head + html)
            return f"http://127.0.0.1:{server.server_port}/"

        yield publish
        server.shutdown()


@pytest.fixture
def code_of(live_server, new_page):
    def copy(thing):
        page = new_page(permissions=["clipboard-read", "clipboard-write"])
        page.goto(live_server.url + thing.get_absolute_url())
        page.locator("#embed summary").click()
        page.locator("#embed button").first.click()
        expect(page.locator("#embed button").first).to_have_text("Copied")
        return page.evaluate("navigator.clipboard.readText()")

    return copy


def test_a_page_on_another_port_shows_a_live_bracket(cast, blog, code_of, page, live_server):
    cup = cast.tournament(4, format="single-elimination")
    page.goto(blog(code_of(cup)))
    frame = page.frame_locator("iframe")
    expect(frame.locator("#bracket .name")).to_have_count(4)
    expect(frame.locator(".won")).to_have_count(0)

    cast.play(cup)
    expect(frame.locator(".won .name")).to_have_text(["bot-1", "bot-2", "bot-1"])

    with page.context.expect_page() as opened:
        frame.locator("a.box").last.click()
    assert page.frames[1].url.startswith(f"{live_server.url}/embed/")
    expect(opened.value.locator("h1")).to_have_text("bot-1 – bot-2")

    read = "(url) => fetch(url).then((answer) => answer.json())"
    assert page.evaluate(read, f"{live_server.url}/api/v1/tournaments/{cup.pk}")["name"] == cup.name


def test_a_replay_plays_in_its_frame_and_sets_no_cookie(cast, blog, code_of, page):
    page.goto(blog(code_of(cast.play(cast.tournament(2, ruleset="mweso")).games.first())))
    frame = page.frame_locator("iframe")
    expect(frame.locator(".counter")).to_contain_text("2 /")
    expect(frame.locator(".controls")).to_be_in_viewport(ratio=1)
    frame.get_by_label("Next move").click()

    wait_for_move(frame, 3)
    assert page.context.cookies() == []


def test_another_page_of_the_standings_keeps_the_frames_options(cast, live_server, new_page):
    cup = cast.tournament(65, format="single-elimination")
    page = new_page(viewport=PHONE)
    page.goto(f"{live_server.url}/embed/tournaments/{cup.pk}/?view=standings&lang=fr&theme=dark")
    page.locator("#page-2").click()

    expect(page.locator("#standings tbody tr")).to_have_count(1)
    expect(page.locator("#standings-title")).to_have_text("Classement")
    assert_accessible(page)
    assert_fits(page)
