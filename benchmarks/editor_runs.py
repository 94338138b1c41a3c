"""How soon does Run show a move in the editor, and is a class that presses it together served?"""

import argparse
import shutil
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import requests
from playwright.sync_api import sync_playwright

from benchmarks.deadline_night import CORES, fill_the_cores, own_site
from benchmarks.stacks import add_stack_option
from benchmarks.workers import report

PASSWORD = "a long way to Kampala"

# A move that a bot chose, since those of the opening cost nothing.
_A_MOVE_IS_LISTED = """() => [...document.querySelectorAll(".watching li .note")]
    .some((note) => note.textContent !== "opening")"""


class Author:
    """A new account with a draft of the Python starter. It sends what the editor's page sends."""

    def __init__(self, site, name):
        self.url, self.http = site.url, requests.Session()
        self.http.trust_env = False
        self.http.get(f"{site.url}/account/signup/")
        self.post("/account/signup/", data={"username": name, "password1": PASSWORD})
        page = self.post("/editor/", data={"start": "python", "ruleset": "awale"})
        self.draft = page.url.removeprefix(site.url)

    def post(self, path, **request):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        answer = self.http.post(self.url + path, headers=headers, **request)
        answer.raise_for_status()
        return answer

    def add_file(self, name):
        """So that no earlier build serves."""
        self.post(f"{self.draft}files/", json={"action": "add", "name": name})


def first_moves(site, runs, name):
    """Seconds from the click until the page lists a move, each time after an edit."""
    author, seconds = Author(site, name), []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = chromium.new_context(locale="en-GB")
        context.add_cookies(
            [
                {"name": key, "value": value, "url": site.url}
                for key, value in author.http.cookies.items()
            ]
        )
        page = context.new_page()
        page.goto(site.url + author.draft)
        for number in range(runs):
            page.locator("#code .ace_content").click()
            page.keyboard.press("Control+End")
            page.keyboard.type(f"\n# {name} {number}")
            began = time.monotonic()
            page.locator("#run").click()
            page.wait_for_function(_A_MOVE_IS_LISTED, polling=20)
            seconds.append(time.monotonic() - began)
            page.wait_for_selector("#run-state[data-status=finished]", timeout=120_000)
            page.evaluate("sessionStorage.clear()")  # Or the page would show this game again.
            page.reload()
        chromium.close()
    return seconds


def latency(options):
    with own_site(options.stack) as site:
        first_moves(site, 1, "warming")  # The opponent is built once on each machine.
        idle = first_moves(site, options.runs, "idle")
        fill_the_cores(site)
        busy = first_moves(site, options.runs, "busy")
    for state, seconds, most in (("an idle site", idle, 2), ("a site with long games", busy, 5)):
        figure = (
            f"The first move on {state}: median {statistics.median(seconds):.2f} s, "
            f"slowest of {len(seconds)} {max(seconds):.2f} s"
        )
        yield report(figure, f"{most} s", max(seconds) <= most)


class Visit(NamedTuple):
    places: list
    """Those that the page was told, in order."""
    began: float
    ended: float
    has_result: bool


def press_run(author, opponent, together):
    together.wait()
    start = time.monotonic()
    address = author.post(f"{author.draft}runs/", data={"opponent": opponent}).json()["address"]
    places, began, cursor = [], None, ""
    while True:
        news = author.http.get(author.url + address, params={"cursor": cursor}).json()
        now, cursor = time.monotonic() - start, news["cursor"]
        if news["status"] == "waiting":
            places.append(news["place"])
        elif began is None:
            began = now
        if news["isOver"]:
            return Visit(places, began, now, "outcome" in news)
        time.sleep(min(3, 0.25 * (news["place"] or 1)))


def crowd(options):
    with own_site(options.stack) as site:
        authors = [Author(site, f"pupil{number}") for number in range(options.people)]
        for number, author in enumerate(authors):
            author.add_file(f"notes{number}.txt")
        opponent, together = site.house_version("greedy"), threading.Barrier(len(authors))
        with ThreadPoolExecutor(len(authors)) as threads:
            visits = list(threads.map(lambda one: press_run(one, opponent, together), authors))
    waited = [visit for visit in visits if visit.places]
    placed = sum(None not in visit.places for visit in waited)
    at_once = [visit for visit in visits if not visit.places]
    yield report(
        f"{placed} of {len(waited)} who waited always saw a place; {len(at_once)} began at once",
        "all",
        placed == len(waited) and len(at_once) <= 2 * CORES,
    )
    # Places are first told while others still arrive, so the order is read from the second news.
    pushed_back = sum(v.places[1:] != sorted(v.places[1:], reverse=True) for v in waited)
    served = sum(visit.has_result for visit in visits)
    yield report(
        f"{served} of {len(visits)} got their game, the last after "
        f"{max(visit.ended for visit in visits):.0f} s, and {pushed_back} were ever overtaken",
        "all, and nobody overtaken",
        served == len(visits) and not pushed_back,
    )


MEASURES = {measure.__name__: measure for measure in (latency, crowd)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--people", type=int, default=30)
    add_stack_option(parser)
    options = parser.parse_args()
    verdicts = [met for name in options.only or MEASURES for met in MEASURES[name](options)]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
