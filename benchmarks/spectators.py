"""How quickly are spectators of a running bracket answered, while its games fill the cores?

It starts a site of its own on the loopback interface. Each spectator keeps a connection, loads the
page and polls as the page's script does. Times run from when a poll was due, so a poll that is sent
late counts as slow, and the spectators' own work shares the cores with the site.

With `--reveal` the bracket is hidden and already played, and a presenter goes through its ceremony.
It also measures the time from each press of the key until each spectator has that step.
"""

import argparse
import asyncio
import math
import os
import re
import resource
import sys
import tempfile
import time
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median, quantiles

import psutil

from tests.support.servers import wait_for
from tests.support.site import Site
from tests.support.visits import visitor

TARGET_MS = 250
STEP_TARGET_SECONDS = 2
PRESS_EVERY_SECONDS = 2.5
PATIENCE_SECONDS = 10
ARRIVALS_A_SECOND = 50

# It thinks for a millisecond a move, so results come several times a second.
BOT = b"""\
import random, sys, time
for line in sys.stdin:
    words = line.split()
    if words[0] == "game":
        random.seed(words[3])
        print("ready", flush=True)
    elif words[0] == "turn":
        until = time.process_time() + 0.001
        while time.process_time() < until:
            pass
        print(random.choice(words[3:]), flush=True)
"""
SHORTEST_GAME_SECONDS = 0.07

BOARD = re.compile(rb'id="board"[^>]* data-revision="(\d+)"(?: data-every="(\d+)")?')
SCENE = re.compile(rb'data-scene="(\w+)" data-press="(\d+)"')

LOG_IN = """
from django.test import Client
from aloka.accounts.models import User
client = Client()
client.force_login(User.objects.get(username="referee"))
print(client.session.session_key)
"""


@dataclass
class Tally:
    """Polls count between `begins` and `ends`, when everyone has arrived. Errors always count."""

    begins: float
    ends: float
    poll_ms: list[float] = field(default_factory=list)
    page_ms: list[float] = field(default_factory=list)
    updates: int = 0
    update_bytes: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    pressed_at: dict[int, float] = field(default_factory=dict)
    step_seconds: list[float] = field(default_factory=list)
    """For each step that each spectator saw."""


class Spectator:
    def __init__(self, port: int, path: str, language: str) -> None:
        self.port, self.path, self.language = port, path, language
        self.seen, self.every = 0, 0.0
        self.press, self.scene, self.knows_the_time = 0, b"", False

    async def watch(self, due: float, tally: Tally) -> None:
        await asyncio.sleep(due - time.monotonic())
        try:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
            await self._get(self.path)
            tally.page_ms.append(1000 * (time.monotonic() - due))
            while self.every and (due := max(due + self.every, time.monotonic())) < tally.ends:
                await asyncio.sleep(due - time.monotonic())
                before = self.press
                size = await self._get(f"{self.path}updates/?seen={self.seen}")
                if due >= tally.begins:
                    tally.poll_ms.append(1000 * (time.monotonic() - due))
                    tally.updates += size > 0
                    tally.update_bytes += size
                if self.scene == b"game" and not self.knows_the_time:
                    # The page reads the site's clock with one more poll.
                    self.knows_the_time = True
                    await self._get(f"{self.path}updates/?seen={self.seen}")
                if self.press != before:
                    tally.step_seconds.append(time.monotonic() - tally.pressed_at[self.press])
            self.writer.close()
        except (OSError, EOFError, ValueError) as error:
            tally.errors[repr(error)] += 1

    async def _get(self, path: str) -> int:
        """The size of the answer's body."""
        self.writer.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Accept-Encoding: gzip\r\nAccept-Language: {self.language}\r\n\r\n".encode()
        )
        async with asyncio.timeout(PATIENCE_SECONDS):
            head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
            status = int(head[9:12])
            if status == 204:
                return 0
            length = re.search(rb"content-length: (\d+)", head)
            if status != 200 or length is None:
                raise ValueError(f"status {status}")
            body = await self.reader.readexactly(int(length[1]))
        # Only the beginning is unpacked: a real spectator's browser uses no core of the site's.
        beginning = zlib.decompressobj(wbits=31).decompress(body, 16_000)
        if scene := SCENE.search(beginning):
            self.scene, self.press = scene[1], int(scene[2])
        board = BOARD.search(beginning)
        if board is None:
            raise ValueError("an answer with no board")
        self.seen, self.every = int(board[1]), int(board[2] or 0) / 1000
        return len(body)


class Presenter:
    def __init__(self, site: Site, path: str) -> None:
        session = site.python(LOG_IN).communicate()[0].strip()
        self.address = f"{site.url}{path}ceremony/"
        self.http = visitor(session)
        self.http.get(f"{site.url}{path}projector/").raise_for_status()

    async def present(self, tally: Tally) -> None:
        """Until the podium. The last press leaves the spectators time to see it."""
        due, scene = tally.begins, b""
        while scene != b"podium" and due + PRESS_EVERY_SECONDS < tally.ends:
            await asyncio.sleep(due - time.monotonic())
            seen = len(tally.pressed_at)
            tally.pressed_at[seen + 1] = time.monotonic()
            form = {"seen": seen, "csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
            answer = await asyncio.to_thread(self.http.post, self.address, form)
            answer.raise_for_status()
            scene = SCENE.search(answer.content)[1]
            due += PRESS_EVERY_SECONDS


async def crowd(
    port: int, path: str, spectators: int, seconds: float, presenter: Presenter | None
) -> Tally:
    """In a ceremony, half of them follow the projector view."""
    now, arriving = time.monotonic(), spectators / ARRIVALS_A_SECOND
    tally = Tally(begins=now + arriving, ends=now + arriving + seconds)
    paths = (path, f"{path}projector/" if presenter else path)
    await asyncio.gather(
        *(
            Spectator(port, paths[number // 2 % 2], ("en", "fr")[number % 2]).watch(
                now + number / ARRIVALS_A_SECOND, tally
            )
            for number in range(spectators)
        ),
        *([presenter.present(tally)] if presenter else []),
    )
    return tally


def upload_bots(site: Site, entrants: int) -> list[int]:
    uploads = [
        site.post(
            "versions",
            data={"bot": f"bot-{n}", "ruleset": "awale"},
            files={"file": ("bot.py", BOT)},
        )
        for n in range(entrants)
    ]
    return [site.built(upload["id"])["id"] for upload in uploads]


def start_bracket(site: Site, versions: list[int], seconds: float) -> int:
    """A double elimination whose matches are long enough to last for `seconds`."""
    games = seconds * len(os.sched_getaffinity(0)) / SHORTEST_GAME_SECONDS
    pairs = min(math.ceil(games / (2 * len(versions) - 2) / 2), 500)
    terms = {"format": "double-elimination", "games_per_match": 2 * pairs}
    return site.start_tournament(versions, **terms)["id"]


def play_hidden_bracket(site: Site, versions: list[int]) -> int:
    pk = site.start_tournament(versions, format="double-elimination", hidden=True)["id"]
    wait_for(
        lambda: site.get(f"tournaments/{pk}", site.organiser_token)["status"] == "finished",
        "the hidden bracket to be played",
        600,
    )
    return pk


def report_steps(tally: Tally, spectators: int) -> bool:
    missed = spectators * len(tally.pressed_at) - len(tally.step_seconds)
    slowest = max(tally.step_seconds)
    met = slowest < STEP_TARGET_SECONDS and not missed
    print(
        f"{len(tally.pressed_at)} steps of the ceremony reached a spectator after: "
        f"median {median(tally.step_seconds):.2f} s, at most {slowest:.2f} s, {missed} never; "
        f"target all within {STEP_TARGET_SECONDS} s: {'met' if met else 'MISSED'}"
    )
    return met


def web_cpu_seconds(site: Site) -> float:
    """What the processes that answer on the site's port have used so far."""
    seconds = 0.0
    for process in psutil.Process(site.server.pid).children(recursive=True):
        with suppress(psutil.Error):  # Bots come and go.
            if any(each.laddr.port == site.port for each in process.net_connections("tcp")):
                seconds += sum(process.cpu_times()[:2])
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spectators", type=int, default=1000)
    parser.add_argument("--entrants", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--reveal", action="store_true", help="watch a hidden bracket's ceremony")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with tempfile.TemporaryDirectory(prefix="aloka-spectators-") as folder, Site(folder) as site:
        duration = options.seconds + options.spectators / ARRIVALS_A_SECOND
        bots = upload_bots(site, options.entrants)
        pk = (
            play_hidden_bracket(site, bots)
            if options.reveal
            else start_bracket(site, bots, duration)
        )
        path = f"/tournaments/{pk}/"
        presenter = Presenter(site, path) if options.reveal else None
        cpu_before = web_cpu_seconds(site)
        tally = asyncio.run(crowd(site.port, path, options.spectators, options.seconds, presenter))
        cpu_seconds = web_cpu_seconds(site) - cpu_before
        still_running = site.get(f"tournaments/{pk}")["status"] == "running"
        games = site.get("games", tournament=pk, limit=1)["count"]

    for error, count in tally.errors.items():
        print(f"{count} spectators left on {error}")
    if not ((still_running or options.reveal) and games and tally.updates > 1):
        print("The bracket was not advancing throughout, so this run measures nothing.")
        return 1
    polls = quantiles(tally.poll_ms, n=100, method="inclusive")
    pages = quantiles(tally.page_ms, n=100, method="inclusive")
    met = polls[98] < TARGET_MS and not tally.errors
    print(
        f"{options.spectators} spectators of {options.entrants} entrants in double elimination, "
        f"{games} games {'revealed' if options.reveal else 'played'} meanwhile\n"
        f"{len(tally.poll_ms)} polls in {options.seconds:g} s, {tally.updates} with a new bracket "
        f"of {tally.update_bytes / tally.updates / 1000:.1f} kB\n"
        f"the web server used {cpu_seconds:.1f} s of processor time in {duration:g} s\n"
        f"first load of the page: median {pages[49]:.0f} ms, p99 {pages[98]:.0f} ms\n"
        f"polls: median {polls[49]:.0f} ms, p99 {polls[98]:.0f} ms, {tally.errors.total()} errors; "
        f"target p99 under {TARGET_MS} ms with no errors: {'met' if met else 'MISSED'}"
    )
    if options.reveal:
        met &= report_steps(tally, options.spectators)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
