"""Chromium for tests: Debian's build, driven by Playwright.

A test that takes `page` or `new_page` fails if any of its pages logs an error.
"""

import shlex
import shutil
import sys
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.event_pages import url
from tests.support.parts import need
from tests.support.people import client_of

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 60_000
# The first draws the same pages, and has no windows to spend time on.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")

# Chromium fails the requests in flight whenever an address of the machine comes or goes, as happens
# while other tests start containers. Without netlink it hears of none, and takes itself for online.
_WITHOUT_NETLINK = """
import errno, os, socket, sys
import pyseccomp as seccomp
rules = seccomp.SyscallFilter(seccomp.ALLOW)
is_netlink = seccomp.Arg(0, seccomp.EQ, socket.AF_NETLINK)
is_routing = seccomp.Arg(2, seccomp.EQ, socket.NETLINK_ROUTE)
rules.add_rule(seccomp.ERRNO(errno.EAFNOSUPPORT), "socket", is_netlink, is_routing)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""
_END_OF_TRANSITIONS = """() => Promise.allSettled(
    document.getAnimations().filter((a) => a instanceof CSSTransition).map((a) => a.finished)
).then(() => null)"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    # Not for the session: Playwright keeps an event loop running, which other tests would meet.
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    need(program, "chromium is not installed")
    launcher = tmp_path_factory.mktemp("browser") / "chromium"
    command = shlex.join([sys.executable, "-c", _WITHOUT_NETLINK, program])
    launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    launcher.chmod(0o755)
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for a sign that the database is used from async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=launcher)
        yield chromium
        chromium.close()


@pytest.fixture
def console_errors():
    """What the pages logged. A test that causes an error on purpose takes it out."""
    errors = []
    yield errors
    assert errors == [], "a page logged errors"


@pytest.fixture
def new_page(browser, console_errors):
    """Opens a page with cookies of its own. Options are those of Playwright's `new_context`."""
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        context = browser.new_context(**{"viewport": DESKTOP, "locale": "en-GB", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def visit(live_server, new_page):
    """Opens the page of a thing, or a path under it, as a visitor or as `user`."""

    def open_page(thing, path="", *, user=None, **options):
        page = new_page(base_url=live_server.url, **options)
        if user:
            session = client_of(user).cookies["sessionid"].value
            cookie = {"name": "sessionid", "value": session, "url": live_server.url}
            page.context.add_cookies([cookie])
        page.goto(url(thing, path))
        return page

    return open_page


def assert_accessible(page):
    """Fails on what axe-core calls serious or critical."""
    page.evaluate(_END_OF_TRANSITIONS)  # Or it would measure a colour on its way to another.
    # axe would fetch the style sheets as data, only to look for orientation locks.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    serious = [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in results.response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert serious == [], urlsplit(page.url).path


def assert_fits(page):
    """Fails if the page scrolls sideways."""
    excess = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert excess <= 0, f"{urlsplit(page.url).path} is {excess} px too wide"
