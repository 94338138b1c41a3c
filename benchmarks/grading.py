"""Is a class graded right, through a deadline rush and a killed worker?

Sixty students in thirty teams hand in during the last seconds. A worker is killed as it plays for
the grades. Each grade is then counted again from the games that the API lists.
"""

import argparse
import random
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

from aloka_engines import get_ruleset
from benchmarks.coursework.classes import coursework
from benchmarks.deadline_night import make_accounts
from benchmarks.failure_site import BusySite, signal_all
from benchmarks.similarity import zipped
from benchmarks.stacks import add_stack_option
from benchmarks.workers import HOUR, report
from tests.support.bots import python_bot
from tests.support.servers import Postgres, Redis, wait_for

TEAMS = 30
RUSH_SECONDS = 40
MOST_TRIES = 10
CHECKS = [
    {"opponent": "house:random", "games": 2, "pass_mark": 0.75, "points": 2},
    {"opponent": "house:greedy", "games": 4, "pass_mark": 0.6, "points": 3.5},
    {"opponent": "house:level-2", "games": 4, "pass_mark": 0.5, "points": 5},
]


def make_class(site):
    """The club's id, and the two tokens of each team."""
    tokens = make_accounts(site, 2 * TEAMS)
    club = site.post("clubs", json={"name": "Game AI", "private": True})["id"]
    for number in range(2 * TEAMS):
        member = {"user": f"pupil{number}", "team": f"Team {number // 2}"}
        site.post(f"clubs/{club}/members", json=member)
    return club, list(zip(tokens[::2], tokens[1::2], strict=True))


def rush(site, club, teams, sources):
    """The assignment's id, the version that must count for each team, and the deadline.

    Some teams first send a draft, some end with a bot that crashes, and some try again too late.
    """
    deadline = time.time() + RUSH_SECONDS + 2
    terms = {"club": club, "name": "Search", "ruleset": "awale", "time_control": "30ms"}
    closes = datetime.fromtimestamp(deadline, UTC).isoformat()
    assignment = site.post("assignments", json=terms | {"deadline": closes, "checks": CHECKS})["id"]

    def send(token, early, filename, content):
        time.sleep(max(0, deadline - early - time.time()))
        form, files = {"bot": "ours", "club": club}, {"file": (filename, content)}
        version = site.post("versions", token, data=form, files=files)["id"]
        answer = site.http.post(
            f"{site.url}/api/v1/assignments/{assignment}/submissions",
            json={"version": version},
            headers={"Authorization": f"Bearer {token}"},
        )
        assert answer.status_code == (201 if early > 0 else 400), answer.text
        return version

    def team(number, early):
        one, other = teams[number]
        if number % 5 == 0:
            send(other, early + 8, "bot.py", f"{python_bot()}# {number}\n")
        meant = send(one, early, "bot.zip", zipped(sources[number]))
        if number % 10 == 1:
            send(other, early - 1, "bot.py", f"raise SystemExit({number})\n")
        if number % 10 == 2:
            send(other, -1, "bot.py", f"{python_bot()}# {number}\n")
        return meant

    chance = random.Random(1)
    times = [chance.uniform(6, RUSH_SECONDS - 8) for _ in teams]
    with ThreadPoolExecutor(TEAMS) as threads:
        return assignment, list(threads.map(team, range(TEAMS), times)), deadline


def kill_a_worker(site):
    """While it plays for a grade. Returns the id of that match."""

    def graded_claim():
        final = site.rows("SELECT match_id FROM tournaments_checkresult WHERE is_final")
        claims = site.claims().items()
        return next(((part, match) for part, (match, _) in claims if (match,) in final), None)

    worker, match = wait_for(graded_claim, "a graded game", HOUR)
    signal_all([worker], signal.SIGKILL)
    return match


def winner_by_the_rules(game):
    if game["reason"] != "rules":
        return game["result"]
    state = get_ruleset(game["ruleset"]).start()
    for move in game["moves"]:
        state = state.play(move)
    return state.result


def openings_of(games):
    return {tuple(game["moves"][: game["opening_plies"]]) for game in games}


def recount(site, submission, version):
    """The points, or None if a game is missing or starved. Then the games."""
    checks = site.get(f"submissions/{submission}", site.organiser_token)["checks"]
    points, played = 0, []
    for terms, check in zip(CHECKS, checks, strict=True):
        games = site.get("games", site.organiser_token, match=check["match"])["items"]
        seats = [
            seat
            for game in games
            for seat, key in (("S", "south_version"), ("N", "north_version"))
            if game[key] == version and not game["starved"]
        ]
        if (seats.count("S"), seats.count("N")) != (terms["games"] / 2,) * 2:
            return None, played
        halves = sum(
            {seat: 2, "draw": 1}.get(winner_by_the_rules(game), 0)
            for seat, game in zip(seats, games, strict=True)
        )
        if Fraction(halves, 2 * len(games)) >= Fraction(str(terms["pass_mark"])):
            points += terms["points"]
        played += games
    return points, played


def measure(site):
    work = coursework(TEAMS, 1, languages=("python", "c"))
    token = site.organiser_token
    assignment, meant, deadline = rush(site, *make_class(site), work.submissions)
    killed = kill_a_worker(site)

    def final_grades():
        time.sleep(2)
        grades = site.get(f"assignments/{assignment}/grades", token)["items"]
        given_up = f"state = 'stalled' AND attempts >= {MOST_TRIES}"
        assert not site.count(f"tournaments_match WHERE {given_up}"), "A check went to the staff."
        return not any(grade["provisional"] for grade in grades) and grades

    grades = wait_for(final_grades, "the grades", HOUR)
    seconds = time.time() - deadline
    right, graded = 0, {}
    for grade in grades:
        version = meant[int(grade["user"].removeprefix("pupil")) // 2]
        points, graded[version] = recount(site, grade["submission"], version)
        right += (grade["version"], grade["points"], grade["late"]) == (version, points, False)
    faults = [work for (work,) in site.rows("SELECT work FROM tournaments_fault")]
    yield report(
        f"{right} of {len(grades)} grades equal a recount from {sum(map(len, graded.values()))} "
        f"games, {seconds:.0f} s after the deadline; they are "
        f"{sorted({grade['points'] for grade in grades})}",
        f"all {2 * TEAMS}",
        right == len(grades) == 2 * TEAMS,
    )
    yield report(
        f"{len(faults)} faults, {faults.count(f'match {killed}')} of them in the killed match",
        "at least one there",
        f"match {killed}" in faults,
    )

    ids = {game["id"] for games in graded.values() for game in games}
    practice = [game for game in site.get_all("games", token=token) if game["id"] not in ids]
    sets = {frozenset(openings_of(games)) for games in graded.values()}
    seen = openings_of(practice) & frozenset().union(*sets)
    yield report(
        f"The teams met {len(sets)} set of openings, of which {len(seen)} were in "
        f"{len(practice)} practice games",
        "one set, unseen",
        len(sets) == 1 and bool(practice) and not seen,
    )

    def similarity():
        answer = site.get(f"assignments/{assignment}/similarity", token)
        return answer["status"] == "done" and answer

    top = wait_for(similarity, "the similarity report", HOUR)["items"][: len(work.copies)]
    copies = {frozenset(meant[team] for team in pair) for pair in work.copies}
    found = sum(frozenset(pair["versions"]) in copies for pair in top)
    yield report(
        f"{found} of the report's top {len(copies)} pairs are the disguised copies",
        "all",
        found == len(copies),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_stack_option(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        servers = (Postgres(durable=True), Redis()) if options.stack == "postgresql" else ()
        servers = [running.enter_context(server) for server in servers]
        # Blank is the default, which tests turn off.
        site = running.enter_context(BusySite(Path(folder), *servers, ALOKA_MAX_STARVED_PERCENT=""))
        verdicts = list(measure(site))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
