"""How quickly are spectators of a running bracket answered, while its games fill the cores?

It starts a site of its own on the loopback interface. Each spectator keeps a connection, loads the
page and polls as the page's script does. Times run from when a poll was due, so a poll that is sent
late counts as slow, and the spectators' own work shares the cores with the site.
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
from statistics import quantiles

import psutil

from tests.support.site import Site

TARGET_MS = 250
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


class Spectator:
    def __init__(self, port: int, path: str, language: str) -> None:
        self.port, self.path, self.language = port, path, language
        self.seen, self.every = 0, 0.0

    async def watch(self, due: float, tally: Tally) -> None:
        await asyncio.sleep(due - time.monotonic())
        try:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
            await self._get(self.path)
            tally.page_ms.append(1000 * (time.monotonic() - due))
            while self.every and (due := max(due + self.every, time.monotonic())) < tally.ends:
                await asyncio.sleep(due - time.monotonic())
                size = await self._get(f"{self.path}updates/?seen={self.seen}")
                if due >= tally.begins:
                    tally.poll_ms.append(1000 * (time.monotonic() - due))
                    tally.updates += size > 0
                    tally.update_bytes += size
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
        board = BOARD.search(zlib.decompressobj(wbits=31).decompress(body, 16_000))
        if board is None:
            raise ValueError("an answer with no board")
        self.seen, self.every = int(board[1]), int(board[2] or 0) / 1000
        return len(body)


async def crowd(port: int, path: str, spectators: int, seconds: float) -> Tally:
    now, arriving = time.monotonic(), spectators / ARRIVALS_A_SECOND
    tally = Tally(begins=now + arriving, ends=now + arriving + seconds)
    await asyncio.gather(
        *(
            Spectator(port, path, ("en", "fr")[number % 2]).watch(
                now + number / ARRIVALS_A_SECOND, tally
            )
            for number in range(spectators)
        )
    )
    return tally


def start_bracket(site: Site, entrants: int, seconds: float) -> dict:
    """A double elimination whose matches are long enough to last for `seconds`."""
    uploads = [
        site.post(
            "versions",
            data={"bot": f"bot-{n}", "ruleset": "awale"},
            files={"file": ("bot.py", BOT)},
        )
        for n in range(entrants)
    ]
    versions = [site.built(upload["id"])["id"] for upload in uploads]
    games = seconds * len(os.sched_getaffinity(0)) / SHORTEST_GAME_SECONDS
    pairs = min(math.ceil(games / (2 * entrants - 2) / 2), 500)
    return site.start_tournament(versions, format="double-elimination", games_per_match=2 * pairs)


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
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with tempfile.TemporaryDirectory(prefix="aloka-spectators-") as folder, Site(folder) as site:
        duration = options.seconds + options.spectators / ARRIVALS_A_SECOND
        pk = start_bracket(site, options.entrants, duration)["id"]
        cpu_before = web_cpu_seconds(site)
        tally = asyncio.run(
            crowd(site.port, f"/tournaments/{pk}/", options.spectators, options.seconds)
        )
        cpu_seconds = web_cpu_seconds(site) - cpu_before
        still_running = site.get(f"tournaments/{pk}")["status"] == "running"
        games = site.get("games", tournament=pk, limit=1)["count"]

    for error, count in tally.errors.items():
        print(f"{count} spectators left on {error}")
    if not (still_running and games and tally.updates > 1):
        print("The bracket was not advancing throughout, so this run measures nothing.")
        return 1
    polls = quantiles(tally.poll_ms, n=100, method="inclusive")
    pages = quantiles(tally.page_ms, n=100, method="inclusive")
    met = polls[98] < TARGET_MS and not tally.errors
    print(
        f"{options.spectators} spectators of {options.entrants} entrants in double elimination, "
        f"{games} games played meanwhile\n"
        f"{len(tally.poll_ms)} polls in {options.seconds:g} s, {tally.updates} with a new bracket "
        f"of {tally.update_bytes / tally.updates / 1000:.1f} kB\n"
        f"the web server used {cpu_seconds:.1f} s of processor time in {duration:g} s\n"
        f"first load of the page: median {pages[49]:.0f} ms, p99 {pages[98]:.0f} ms\n"
        f"polls: median {polls[49]:.0f} ms, p99 {polls[98]:.0f} ms, {tally.errors.total()} errors; "
        f"target p99 under {TARGET_MS} ms with no errors: {'met' if met else 'MISSED'}"
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
