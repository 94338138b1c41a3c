"""What `aloka worker-key` prints."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db.models import Count, Max, Min

from aloka.cli.terminal import printable
from aloka_tournaments.jobs import offers
from aloka_tournaments.keyed import voiding
from aloka_tournaments.models import Match, Version, WorkerKey

_ROW = "{:<{width}}  {:<9}  {:>5}  {:>7}  {:>6}  {:>7}  {:>9}"


def all_keys() -> str:
    keys = list(WorkerKey.objects.order_by("name"))
    if not keys:
        return "There is no key. `aloka worker-key NAME` makes one."
    rows: list[tuple[object, ...]] = [
        ("Name", "State", "Cores", "Workers", "Orders", "Strikes", "Games")
    ]
    for key in keys:
        state = "revoked" if key.revoked_at else "suspended" if key.suspended_at else "in use"
        workers, games = offers.live_workers().filter(key=key), voiding.games_of(key)
        counts = workers.count(), key.orders.count(), key.strikes.count(), games.count()
        rows.append((key.name, state, key.cores, *counts))
    width = max(len(str(row[0])) for row in rows)
    return "\n".join(_ROW.format(*row, width=width) for row in rows)


def work_of(key: WorkerKey, since: datetime | None) -> str:
    games = voiding.games_of(key, since)
    span = games.aggregate(count=Count("pk"), first=Min("played_at"), last=Max("played_at"))
    lines = [f"Games of {key.name}: {span['count']}"]
    if span["count"]:
        lines[0] += f", from {span['first']:%Y-%m-%d %H:%M} to {span['last']:%Y-%m-%d %H:%M} UTC"
        lines.append(f"  void: {games.filter(is_void=True).count()}")
        lines.append(f"  on the ladder: {games.filter(match__kind=Match.Kind.LADDER).count()}")
    events = games.exclude(tournament=None).values_list("tournament", "tournament__name")
    for pk, name, count in events.annotate(Count("pk")).order_by("tournament"):
        lines.append(f"  in {printable(name)}: {count}  {settings.ALOKA_URL}/tournaments/{pk}/")
    others = games.filter(match__kind__in=(Match.Kind.CHALLENGE, Match.Kind.CHECK))
    for pk, kind, count in (
        others.values_list("match", "match__kind").annotate(Count("pk")).order_by("match")
    ):
        lines.append(f"  in a {kind}: {count}  {settings.ALOKA_URL}/matches/{pk}/")
    return "\n".join([*lines, *_builds(key, since, "Builds")])


def voided(done: voiding.Voiding) -> str:
    again = ", ".join(f"{kind} {count}" for kind, count in done.again.items() if count)
    lines = [
        f"{done.key.name} is revoked.",
        f"Games marked as void, and no longer rated: {done.marked}",
        f"To be done again: {again or 'nothing'}",
    ]
    if done.removed:
        lines.append(f"Games removed for that: {done.removed}. They are saved in {done.archive}")
    if done.standing:
        lines.append(f"Matches whose result stands, though it has void games: {len(done.standing)}")
    for match in done.standing:
        place = f"tournament {match.tournament_id}" if match.tournament_id else match.kind
        if match.promotion == Match.Promotion.PROMOTED:
            place += ", which promoted its version"
        lines.append(f"  {place}  {settings.ALOKA_URL}{match.get_absolute_url()}")
    return "\n".join([*lines, *_builds(done.key, done.since, "Builds that stay")])


def _builds(key: WorkerKey, since: datetime | None, heading: str) -> Iterator[str]:
    versions = voiding.builds_of(key, since).select_related("bot").defer("log").order_by("pk")
    yield f"{heading}: {len(versions)}"
    for version in versions:
        verdict = "passed" if version.status == Version.Status.READY else "failed"
        yield f"  {printable(str(version))} {verdict}  {settings.ALOKA_URL}/bots/{version.bot_id}/"
