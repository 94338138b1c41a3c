"""Fills a site of this release or of 1.0.0 with rows alone: no upload, no build and no game."""

import subprocess
import sys

_SET_UP = "import django; django.setup()\n"
_MAKE_VERSIONS = """
from aloka.accounts.models import User
from aloka_tournaments.models import Bot, Version
owner = User.objects.get(username="referee")
bots = Bot.objects.bulk_create(
    Bot(owner=owner, ruleset="awale", name=f"bot-{{number}}") for number in range({count})
)
versions = Version.objects.bulk_create(
    Version(
        bot=bot, number=1, digest="0" * 64, size=1, status="ready", state="done",
        filename="bot.py", language="python", dialect="aloka",
    )
    for bot in bots
)
from django.db.models import OuterRef
own = Version.objects.filter(bot=OuterRef("pk")).values("pk")
Bot.objects.filter(owner=owner).update(active_version=own)
print(*(version.pk for version in versions))
"""
# With no web server, since that of 1.0.0 is no longer installed.
_START = """
from django.test import Client
from aloka_tournaments.models import Tournament
api = Client(headers={{"Authorization": "Bearer {token}", "Host": "localhost"}})
for seed, entrants in enumerate({fields}):
    terms = dict(name="Cup", ruleset="awale", format="round-robin", games_per_match=2)
    made = api.post("/api/v1/tournaments", dict(terms, entrants=entrants), "application/json")
    assert made.status_code == 201, made.content
    Tournament.objects.filter(pk=made.json()["id"]).update(seed=seed)
    assert api.post(f"/api/v1/tournaments/{{made.json()['id']}}/start").status_code == 200
"""


def python(site, code):
    """What the code prints, in a new process with the site's release and settings."""
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "aloka.settings"}
    line = [sys.executable, "-c", _SET_UP + code]
    return subprocess.check_output(line, env=environment, cwd=site.folder, text=True)


def make_versions(site, count):
    """Their ids. It also makes the site's tables, and the organiser who owns their bots."""
    assert site.organiser_token
    return [int(pk) for pk in python(site, _MAKE_VERSIONS.format(count=count)).split()]


def start_round_robins(site, fields):
    """One for each list of versions. Their seeds are 0, 1 and so on."""
    python(site, _START.format(token=site.organiser_token, fields=fields))
