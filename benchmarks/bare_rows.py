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


def python(site, code):
    """What the code prints, in a new process with the site's release and settings."""
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "aloka.settings"}
    line = [sys.executable, "-c", _SET_UP + code]
    return subprocess.check_output(line, env=environment, cwd=site.folder, text=True)


def make_versions(site, count):
    """Their ids. It also makes the site's tables, and the organiser who owns their bots."""
    assert site.organiser_token
    return [int(pk) for pk in python(site, _MAKE_VERSIONS.format(count=count)).split()]
