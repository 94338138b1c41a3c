"""Records this release: a data folder, a backup and its interface, which all later ones must keep.

Run `python -m tests.releases.make` once a release is final. Never change the files of a release
that is out. Their passwords and keys belong to no real site.
"""

import io
import json
import shutil
import socket
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.releases import activity, interface
from tests.support.parts import CHECKOUT
from tests.support.recomputation import api_differences
from tests.support.releases import FOLDER
from tests.support.servers import wait_for
from tests.support.site import Site
from tests.support.visits import sign_up, source_of

NAME, PASSWORD = "ama", "sowing by the river"
BOT = """\
import sys, time
for line in sys.stdin:
    words = line.split()
    if words[0] == "game":
        print("A new game.", file=sys.stderr)
        print("ready", flush=True)
    elif words[0] == "turn":
        time.sleep({pause})
        print(words[{choice}], "+0.5 à gauche", flush=True)
"""


def zipped(source):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("bot/main.py", source)
    return content.getvalue()


def use(site):
    """Leaves the site in the middle of an event, and says what it holds."""
    author, token = sign_up(site, NAME, PASSWORD), site.token(NAME)
    uploads = [
        site.upload("Première", "bot.py", BOT.format(pause=0.002, choice=3), token=token),
        site.upload("Last", "bot.zip", zipped(BOT.format(pause=0.002, choice=-1)), token=token),
        site.upload("Last", "bot.py", "print(", token=token),
        site.upload("Omu", "bot.py", BOT.format(pause=0, choice=3), ruleset="mweso", token=token),
    ]
    assert [upload["status"] for upload in uploads] == ["ready", "ready", "failed", "ready"]
    awale = [uploads[0]["id"], uploads[1]["id"], site.house_version("greedy")]
    mweso = [uploads[3]["id"], site.house_version("greedy", "mweso")]
    finished = [
        site.finished(site.start_tournament(awale, name="Coupe", format="double-elimination")),
        site.finished(site.start_tournament(mweso, name="Empaka", ruleset="mweso")),
    ]
    source = BOT.format(pause=0, choice=-1)
    # In a ruleset of their own, so that the ratings of the others follow from their listed games.
    rival = site.upload("Quatre", "bot.py", source, ruleset="abapa", token=token)
    houses = [site.house_version(name, "abapa") for name in ("greedy", "random", "level-1")]
    stages = activity.hold_a_contest(site, [rival["id"], *houses])
    routes = [
        *(f"tournaments/{stage}{part}" for stage in stages for part in ("", "/log")),
        *activity.try_a_candidate(site, token, rival, BOT.format(pause=0, choice=3)),
        *activity.run_a_course(site, NAME, token, source),
    ]
    pages = activity.write_pages(site, author, stages[0])
    site.run("worker-key", "atelier")
    answers = [
        {"route": route, "token": reader, "answer": site.get(route, reader)}
        for route, reader in [
            *((route, site.organiser_token) for route in routes),
            (f"tournaments/{stages[1]}", None),
        ]
    ]
    wait_for(lambda: not api_differences(site, "mweso"), "ratings")
    unfinished = site.start_tournament(awale, name="League", games_per_match=4)
    wait_for(lambda: site.get("games", tournament=unfinished["id"])["count"], "a first game")
    return {
        "account": {"name": NAME, "password": PASSWORD, "token": token},
        "session": author.cookies["sessionid"],
        "uploads": [
            {key: upload[key] for key in ("id", "bot_id", "number", "status")}
            | {"source": source_of(site, author, upload).hex()}
            for upload in uploads
        ],
        "finished": [{key: event[key] for key in ("id", "standings")} for event in finished],
        "unfinished": {"id": unfinished["id"], "games": 12},
        "games": site.get_all("games"),
        "answers": json.loads(json.dumps(answers).replace(site.url, "SITE")),
        "pages": pages,
        "mweso_ratings": site.get_all("ratings", ruleset="mweso"),
    }


def tidy(data):
    """Take out what names this machine, and what would expire."""
    with closing(sqlite3.connect(data / "aloka.sqlite3", isolation_level=None)) as database:
        running = (
            "SELECT count(*) FROM tournaments_tournament WHERE status = 'running' AND NOT hidden"
        )
        assert database.execute(running).fetchone() == (1,), "The event ended. Run this again."
        naming_workers = (
            "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS c"
            " WHERE tables.type = 'table' AND c.name = 'worker'"
        )
        for (table,) in database.execute(naming_workers).fetchall():
            database.execute(f"UPDATE {table} SET worker = ''")
        database.execute("DELETE FROM tournaments_worker")
        database.execute("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        database.execute("VACUUM")
    for cache in ("builds", "cache", "queue"):
        shutil.rmtree(data / cache, ignore_errors=True)


def check_anonymous(target, scratch):
    contents = [(target / "facts.json").read_bytes()]
    for name in ("data.zip", "site.backup"):
        with zipfile.ZipFile(target / name) as archive:
            contents += map(archive.read, archive.namelist())
    places = (scratch, CHECKOUT, sys.prefix, f"{Path.home()}/", "127.0.0.1")
    host = socket.gethostname()
    for mark in (*map(str, places), f"{host}:", f"@{host}"):
        assert not any(mark.encode() in content for content in contents), f"{mark} is in the files."


def main():
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "made")
        made.mkdir()
        with Site(scratch, "--workers", "1", ALOKA_STOP_SECONDS="0") as site:
            facts = use(site)
        tidy(site.data)
        site.run("backup", made / "site.backup")
        shutil.make_archive(made / "data", "zip", site.data)
        (made / "facts.json").write_text(json.dumps(facts) + "\n")
        interface.record(made)
        check_anonymous(made, scratch)
        target = FOLDER / version("aloka")
        shutil.copytree(made, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main()
