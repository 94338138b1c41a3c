"""How long do the standings of a running round robin of 1,024 take, in a process that has none?

Release 1.0.0 starts the event and ranks it. This release then takes over its database, as in an
upgrade, and must give the same table.
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.bare_rows import make_versions, python, start_round_robins
from benchmarks.stacks import add_stack_option, stack_settings
from tests.support.releases import source_of_release
from tests.support.site import Site

TARGET_MS = 200

# Results by chance, up to the last round but one.
_PLAY = """
import random
from django.db import connection, transaction
from aloka_tournaments.formats import FORMATS, Field
from aloka_tournaments.models import Match, Tournament
event = Tournament.objects.get()
format, field, chance = FORMATS[event.format], Field(event.size), random.Random(1)
versions = dict(event.entries.values_list("seed", "version"))
table, last = Match._meta.db_table, format.round_count(field)
with transaction.atomic(), connection.cursor() as cursor:
    cursor.execute(f"SELECT * FROM {table} LIMIT 1")
    row = dict(zip((column[0] for column in cursor.description), cursor.fetchone()))
    del row["id"]
    cursor.execute(f"DELETE FROM {table}")
    insert = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join(['%s'] * len(row))})"
    for number in range(1, last + 1):
        rows = []
        for _, _, slot, first, second in format.round_pairings(field, number):
            row.update(round=number, slot=slot, first_seed=first, second_seed=second)
            row.update(first_id=versions[first], second_id=versions[second], state="waiting")
            row.update(pairs_played=0, first_points=0, second_points=0, winner_id=None)
            if number < last:
                points = chance.randint(0, 4) / 2
                winner = None if points == 1 else versions[first if points > 1 else second]
                row.update(first_points=points, second_points=2 - points, winner_id=winner)
                row.update(state="done", pairs_played=1)
            rows.append(list(row.values()))
        cursor.executemany(insert, rows)
    played = event.matches.filter(state="done").count()
    Tournament.objects.update(rounds_made=last, matches_played=played, games_played=2 * played)
    cursor.execute("ANALYZE")
"""
_RANK = """
import json, resource, time
from aloka_tournaments.models import Tournament
from aloka_tournaments.{module} import {function} as rank
event = Tournament.objects.get()
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
began, cpu, before = time.perf_counter(), time.process_time(), peak()
table = rank(event)
ms, cpu_ms = 1000 * (time.perf_counter() - began), 1000 * (time.process_time() - cpu)
print(json.dumps([ms, cpu_ms, peak() - before, [each[:9] for each in table]]))
"""
# It leaves the sheet as far behind as the sweep ever does.
_MAKE_SHEET = """
from aloka_tournaments.events import scoresheets
from aloka_tournaments.models import Tournament
event = Tournament.objects.get()
while scoresheets.catch_up(event):
    pass
done = event.matches.filter(state="done").order_by("-pk").values_list("pk", flat=True)
event.scoresheets.update(last_match=done[scoresheets.MATCHES_BEFORE_A_SHEET - 1], gaps=[])
"""


def rank(site, name, repeats, **where):
    runs = [json.loads(python(site, _RANK.format(**where))) for _ in range(repeats)]
    ms, cpu_ms, megabytes = (median(run[column] for run in runs) for column in range(3))
    print(f"{name}: {ms:.0f} ms ({cpu_ms:.0f} of processor), {megabytes:.0f} MB more", flush=True)
    return ms, runs[0][-1]


def timed(name, action):
    began = time.perf_counter()
    action()
    print(f"{name}: {1000 * (time.perf_counter() - began):.0f} ms", flush=True)


def time_the_pages(site):
    site.wait_until_up(site.spawn("web", "--port", str(site.port)))
    for name, path in (("page", "/tournaments/1/"), ("API's answer", "/api/v1/tournaments/1")):
        for _ in range(8):  # So that every process has its templates.
            site.http.get(site.url + path, headers={"Connection": "close"}).raise_for_status()
        python(site, "from aloka_tournaments.events.revisions import *; raise_revision(1)")
        timed(f"The {name}, after a change", lambda path=path: site.http.get(site.url + path))
    timed("Closing it", lambda: site.post("tournaments/1/cancel"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=1024, help="at least 70")
    parser.add_argument("--repeats", type=int, default=3)
    add_stack_option(parser)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name, stack_settings(options.stack) as settings:
        source = source_of_release("1.0.0", Path(name) / "source")
        old, new = Site(name, **settings, PYTHONPATH=source), Site(name, **settings)
        try:
            start_round_robins(old, [make_versions(old, options.entrants)])
            python(old, _PLAY)
            _, table = rank(old, "1.0.0", 1, module="services.progress", function="table")

            timed("The upgrade", lambda: new.organiser_token)
            timed("The first sheet, which the sweep makes", lambda: python(new, _MAKE_SHEET))
            where = {"module": "events.standings", "function": "ranked_seeds"}
            ms, same = rank(new, "This release", options.repeats, **where)
            assert same == table, "The two releases rank the event differently."
            time_the_pages(new)
        finally:
            new.stop()
    print(f"Target {TARGET_MS} ms: {'met' if ms <= TARGET_MS else 'MISSED'}")
    return 0 if ms <= TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
