"""The demo's uploads and tournaments. They take the same way as anybody's."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from aloka.accounts.models import User
from aloka.demo.bots import DEMO_BOTS
from aloka.demo.contest import add_contest
from aloka.demo.first_game import FirstGame
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import inspect_upload, pack_path
from aloka_tournaments.arena.bot_arguments import HOUSE_PREFIX
from aloka_tournaments.bots import house, managing, uploads
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.events.setting_up import create_tournament
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.matches import drafts, results
from aloka_tournaments.models import Analysis, Match, Tournament, Version

_OWNER = "aloka-demo"

_EVENTS = (
    Terms("Baobab Cup", "awale", "double-elimination", games_per_match=4),
    Terms(
        "Lake Victoria Cup",
        "mweso",
        "single-elimination",
        games_per_match=4,
        options={"third_place": True},
    ),
    Terms("Harmattan League", "awale", "round-robin", games_per_match=10),
    Terms("Kampala Swiss", "mweso", "swiss", games_per_match=20, options={"rounds": 4}),
)
_OPEN_EVENT = Terms(
    "Newcomers’ Open",
    format="swiss",
    games_per_match=4,
    admission=Tournament.Admission.PUBLIC,
    description="Upload a bot and enter it here. An organiser starts the event.",
)


@transaction.atomic
def ensure_demo(languages: Collection[str]) -> None:
    if User.objects.filter(username=_OWNER).exists():
        return
    owner = User.objects.create_user(_OWNER)
    casts = {ruleset: _upload_cast(owner, ruleset, languages) for ruleset in ("awale", "mweso")}
    _add_first_game()
    add_contest(casts["awale"], _soon())
    for terms in _EVENTS:
        create_tournament(None, replace(terms, deadline=_soon()), casts[terms.ruleset])
    open_event = create_tournament(None, _OPEN_EVENT)
    hosts = [house.house_version(name, open_event.ruleset) for name in ("greedy", "random")]
    entries.add_versions(open_event, hosts)


def _soon() -> datetime:
    """An event with a deadline starts by itself, once the builds of its entrants are over."""
    return timezone.now() + timedelta(seconds=2)


def _add_first_game() -> None:
    """As an unrated match. It comes ready, so that the front page has it before any build."""
    shipped = FirstGame.read()
    record, first_is_south = shipped.pair[0].record, shipped.pair[0].first_is_south
    south, north = (
        house.house_version(name.removeprefix(HOUSE_PREFIX), record.ruleset)
        for name in (record.south, record.north)
    )
    match = drafts.draft_match(
        *((south, north) if first_is_south else (north, south)),
        record.ruleset,
        record.opening_plies,
        kind=Match.Kind.CHALLENGE,
        time_control=record.time_control,
        pairs=1,
    )
    match.save()
    results.store_games(Claim(match), shipped.pair)
    game = match.games.get(number=shipped.number)
    Analysis.objects.create(game=game, state=Analysis.State.DONE, answer=shipped.analysis.to_dict())


def _upload_cast(owner: User, ruleset: str, languages: Collection[str]) -> list[Version]:
    limits = Limits.from_environment()
    versions = []
    for demo_bot in DEMO_BOTS:
        upload = pack_path(demo_bot.file, limits)
        if ruleset in demo_bot.rulesets and inspect_upload(upload, limits).language in languages:
            version = uploads.upload_version(owner.pk, demo_bot.name, ruleset, upload, exempt=True)
            managing.edit_bot(version.bot, description=demo_bot.description, is_source_open=True)
            versions.append(version)
    return versions
