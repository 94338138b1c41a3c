"""Which version of a bot plays: one that was uploaded after the deadline never does."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThanOrEqual
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.models import Bot, Entry, FormerVersion, Tournament, Version
from aloka_tournaments.refusals import RefusedError

_ENTRY_DEADLINE = Coalesce("held_at", "tournament__deadline")


class LateUpload(NamedTuple):
    entry: Entry
    in_time: Version | None
    late: Version


def freeze_entries(tournament: Tournament) -> None:
    """Fix each entry's version. The tournament must be locked."""
    unsettled = tournament.entries.filter(version=None, status=Entry.Status.ENTERED)
    for entry in unsettled.select_related("bot"):
        _fix_version(entry, entry.bot)
    tournament.frozen_at = timezone.now()
    tournament.save(update_fields=["frozen_at"])


def late_uploads(tournament: Tournament) -> list[LateUpload]:
    """The entries that would change version, if their passed deadline were moved."""
    if not tournament.is_past_deadline:
        return []
    building = _building(tournament).filter(created_at__gte=tournament.deadline)
    newest = {version.bot_id: version for version in building.defer("log").order_by("number")}
    entries = _following(tournament).select_related("version", "bot__active_version", "bot__owner")
    found = []
    for entry in entries.defer("version__log", "bot__active_version__log").order_by("pk"):
        active = entry.bot.active_version
        in_time = entry.version or (active if entry.status == Entry.Status.ENTERED else None)
        if (late := newest.get(entry.bot_id, active)) and late != in_time:
            found.append(LateUpload(entry, in_time, late))
    return found


def unfreeze_entries(tournament: Tournament, admit_late: bool | None) -> None:
    """Before the deadline moves: let entries follow their bots again, or hold them to the old one.

    An entry with nothing to hold gets the extra time anyway, as a new entry would.
    """
    following = _following(tournament)
    if admit_late is None and late_uploads(tournament):
        message = _("Some bots have changed since the deadline. Choose which versions will play.")
        raise RefusedError(message, "admit_late")
    if admit_late and tournament.is_past_deadline:
        following.update(held_at=None)
        tournament.held_at = None
    elif admit_late is False and tournament.is_past_deadline:
        in_time = _building(tournament).filter(created_at__lt=tournament.deadline)
        following.filter(
            Q(version__isnull=False)
            | Q(status=Entry.Status.ENTERED, bot__active_version__isnull=False)
            | Q(bot__in=in_time.values("bot")),
            held_at=None,
        ).update(held_at=tournament.deadline)
        if tournament.previous_id:
            tournament.held_at = tournament.held_at or tournament.deadline
    following.filter(held_at=None).update(version=None, status=Entry.Status.ENTERED)
    tournament.frozen_at = None


def keep_past_deadline(bot: Bot, moment: datetime) -> None:
    """Before the active version changes: keep it in events whose deadline came before `moment`.

    A late sweep then lets in no late version, and nor does an entry that is made later.
    """
    if bot.active_version_id or bot.chosen_at:  # Before its first, there is nothing to remember.
        bot.former_versions.create(version_id=bot.active_version_id, until=moment)
    for entry in bot.entries.alias(deadline=_ENTRY_DEADLINE).filter(
        version=None,
        status=Entry.Status.ENTERED,
        tournament__status=Tournament.Status.OPEN,
        deadline__lte=moment,
    ):
        _fix_version(entry, bot)


def version_in_time(bot: Bot, deadline: datetime) -> Version | None:
    """The one that was active then. If that no longer works, the newest in time that does."""
    former = bot.former_versions.filter(until__gte=deadline).order_by("until", "pk").first()
    active_then = Q(pk=former.version_id) if former else Q(active_for=bot)
    working = bot.versions.filter(status=Version.Status.READY, is_candidate=False).defer("log")
    in_time = working.alias(since=Coalesce("promoted_at", "created_at")).filter(since__lt=deadline)
    return in_time.filter(active_then).first() or in_time.order_by("since", "number").last()


def settle_newcomer(entry: Entry, stage: Tournament) -> bool:
    """Give a stage's unsaved entry its version, if the time to choose is over. Says if it is."""
    entry.held_at = stage.held_at
    closed = stage.held_at or (stage.deadline if stage.is_past_deadline else None)
    if closed:
        entry.version = version_in_time(entry.bot, closed)
    return closed is not None


def admit_overtaken(version: Version, active: Version) -> None:
    """For a build that ends after a newer one's: enter it where only the newer came too late."""
    _date_back(version)
    _in_time_for(version).filter(
        Q(version=None) | Q(version__number__lt=version.number),
        LessThanOrEqual(_ENTRY_DEADLINE, active.promoted_at or active.created_at),
        status__in=Entry.IN_THE_RUNNING,
    ).update(version=version, status=Entry.Status.ENTERED)


def replace_older(version: Version) -> None:
    """Replace an older version that was fixed after the deadline, while this one was built."""
    _date_back(version)
    _in_time_for(version).filter(version__number__lt=version.number).update(version=version)


def _date_back(version: Version) -> None:
    """Since its upload, it takes the place of the older versions that were active meanwhile."""
    older = FormerVersion.objects.filter(
        Q(version=None) | Q(version__number__lt=version.number),
        bot=version.bot_id,
        until__gt=version.created_at,
    )
    FormerVersion.objects.bulk_create(
        FormerVersion(bot_id=version.bot_id, version=version, until=each.until) for each in older
    )
    older.update(until=version.created_at)


def _in_time_for(version: Version) -> QuerySet[Entry]:
    """Its bot's entries that are not frozen yet, and whose deadline it met."""
    return Entry.objects.alias(deadline=_ENTRY_DEADLINE).filter(
        bot=version.bot_id,
        follows_bot=True,
        tournament__status=Tournament.Status.OPEN,
        tournament__frozen_at=None,
        deadline__gt=version.created_at,
    )


def _following(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(follows_bot=True, status__in=Entry.IN_THE_RUNNING)


def _building(tournament: Tournament) -> QuerySet[Version]:
    bots = _following(tournament).values("bot")
    return Version.objects.filter(bot__in=bots, status=Version.Status.BUILDING, is_candidate=False)


def _fix_version(entry: Entry, bot: Bot) -> None:
    unsettled = Entry.objects.filter(pk=entry.pk, version=None, status=Entry.Status.ENTERED)
    if bot.active_version_id is None:
        unsettled.update(status=Entry.Status.NO_VERSION)
    else:
        unsettled.update(version=bot.active_version_id)
