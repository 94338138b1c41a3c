"""News for entrants. It reads only a tournament's public columns, so it tells no hidden result."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Exists, F, OuterRef, QuerySet

from aloka_tournaments.clubs import sharing
from aloka_tournaments.models import Entry, LogLine, Member, Notification, Tournament, Version

Kind = Notification.Kind


def near_deadlines(now: datetime, until: datetime) -> list[Notification]:
    """For entries that a new upload would still save, and that have none on its way."""
    building = Version.objects.filter(
        bot=OuterRef("bot"), status=Version.Status.BUILDING, is_candidate=False
    )
    at_risk = Entry.objects.filter(
        ~Exists(building),
        tournament__status=Tournament.Status.OPEN,
        tournament__frozen_at=None,
        tournament__deadline__range=(now, until),
        status__in=Entry.IN_THE_RUNNING,
        follows_bot=True,
        held_at=None,
        bot__active_version=None,
    )
    drafts = []
    for entry, draft in _for_authors(at_risk, Kind.DEADLINE):
        assert entry.tournament.deadline
        # A deadline that moves to another day is news again. One that moves by an hour is not.
        draft.key = f"{entry.tournament_id}:{entry.bot_id}:{entry.tournament.deadline.date()}"
        drafts.append(draft)
    return drafts


def starts_and_ends(since: datetime) -> Iterator[tuple[Kind, int]]:
    for kind, column in ((Kind.START, "started_at"), (Kind.RESULT, "finished_at")):
        recent = Tournament.objects.filter(**{f"{column}__gte": since}).order_by(column)
        yield from ((kind, pk) for pk in recent.values_list("pk", flat=True))


def for_entrants(kind: Kind, tournament_id: int) -> list[Notification]:
    """One for each person. Somebody with several entries hears of the best."""
    entries = Entry.objects.filter(tournament=tournament_id).exclude(status=Entry.Status.WITHDRAWN)
    found = _for_authors(entries.order_by(F("seed").asc(nulls_last=True), "pk"), kind)
    best: dict[int, Notification] = {}
    for _entry, draft in sorted(found, key=lambda pair: _rank(pair[0])):
        draft.key = str(tournament_id)
        best.setdefault(draft.user_id, draft)
    return [best[user] for user in sorted(best)]


def decisions(since: datetime) -> Iterable[int]:
    return LogLine.objects.filter(at__gte=since).order_by("pk").values_list("pk", flat=True)


def for_those_concerned(line_id: int) -> list[Notification]:
    drafts = []
    for line in LogLine.objects.filter(pk=line_id).select_related("bot", "tournament__club"):
        users = [line.helper_id] if line.helper_id else []
        if line.bot and line.bot.owner_id:
            users += sharing.team_of(line.bot.owner_id, line.bot.club_id)
        about = {"key": str(line.pk), "log_line": line, "club_id": line.tournament.private_club_id}
        drafts += [Notification(user_id=user, kind=Kind.MODERATION, **about) for user in users]
    return drafts


def _rank(entry: Entry) -> float:
    return entry.standing["rank"] if entry.standing else float("inf")


def _for_authors(entries: QuerySet[Entry], kind: Kind) -> Iterator[tuple[Entry, Notification]]:
    """In two queries, however many teams there are."""
    owned = entries.filter(bot__owner__isnull=False, bot__is_deleted=False)
    rows = list(owned.select_related("bot", "tournament__club"))
    teams: defaultdict[int | None, list[int]] = defaultdict(list)
    team_of: dict[tuple[int | None, int | None], list[int]] = {}
    places = Member.objects.filter(club__in={entry.bot.club_id for entry in rows})
    in_teams = places.exclude(team=None).exclude(user=None)
    for club, user, team in in_teams.values_list("club", "user", "team"):
        teams[team].append(user)
        team_of[club, user] = teams[team]
    for entry in rows:
        bot, club_id = entry.bot, entry.tournament.private_club_id
        assert bot.owner_id
        for reader in team_of.get((bot.club_id, bot.owner_id), [bot.owner_id]):
            yield entry, Notification(user_id=reader, kind=kind, entry=entry, club_id=club_id)
