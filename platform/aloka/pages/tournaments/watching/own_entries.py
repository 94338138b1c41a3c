"""For an entrant: which version plays, whether it works, and whether it has qualified."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from aloka import access
from aloka.access import Visitor
from aloka_tournaments.events.entrants.deadlines import settle_newcomer
from aloka_tournaments.events.entrants.entries import takes_entries
from aloka_tournaments.events.stages.chain import next_stages
from aloka_tournaments.models import Entry, Tournament, Version

_MOST_DESCRIBED = 12
_NEWER_SHOWN = 2
Status = Tournament.Status


class Note(NamedTuple):
    text: str
    tone: str = ""
    """`good`, `bad`, blank, or `awaited` for a build that will play if it passes."""
    url: str = ""


@dataclass(frozen=True)
class OwnEntry:
    entry: Entry
    notes: list[Note]
    takes_uploads: bool = False
    """Whether a new upload would play."""
    is_pending: bool = False
    """Whether a build or a result will soon change its notes."""

    @property
    def is_in(self) -> bool:
        return self.entry.status in Entry.IN_THE_RUNNING


def _own_rows(user: Visitor, tournament: Tournament) -> QuerySet[Entry]:
    if user is None or not user.is_authenticated:
        return Entry.objects.none()
    own = tournament.entries.filter(Q(bot__owner=user.pk) | Q(bot__in=access.own_bots(user)))
    if tournament.status == Status.OPEN:
        own = own.exclude(status__in=(Entry.Status.WITHDRAWN, Entry.Status.DELETED))
    rows = own.select_related("bot__active_version", "version").order_by("pk")
    return rows.defer("version__log", "bot__active_version__log")


def own_entries(user: Visitor, tournament: Tournament) -> list[OwnEntry]:
    rows = _own_rows(user, tournament)
    if not takes_entries(tournament):  # Until then, each needs its button to withdraw.
        rows = rows[:_MOST_DESCRIBED]
    following = list(next_stages(tournament)) if rows and tournament.started_at else []
    return [_described(entry, tournament, following) for entry in rows]


def not_in_stage(user: Visitor, stage: Tournament) -> list[OwnEntry]:
    """The person's entries of the previous stage that are not in this one, or not yet."""
    previous = stage.previous
    if previous is None or stage.status == Status.CANCELLED:
        return []
    rows = _own_rows(user, previous)[:_MOST_DESCRIBED]
    absent = [entry for entry in rows if _entry_in(stage, entry) is None]
    if stage.filled_at:
        return [
            OwnEntry(entry, [_qualification(entry, stage)._replace(url="")]) for entry in absent
        ]
    return [_hopeful(entry, previous, stage) for entry in absent]


def _hopeful(entry: Entry, previous: Tournament, stage: Tournament) -> OwnEntry:
    if entry.status not in Entry.IN_THE_RUNNING:
        return OwnEntry(entry, [_out(entry)])
    text = _("It plays here if it is among the first %(count)d of %(stage)s.")
    notes = [Note(text % {"count": stage.advance, "stage": previous.name})]
    # It is described as the entry that it would get.
    draft = Entry(bot=entry.bot, follows_bot=True)
    has_none_in_time = settle_newcomer(draft, stage) and draft.version is None
    its_own = previous.entries.filter(bot=entry.bot_id)
    playing = its_own.exclude(seed=None) if previous.started_at else its_own
    if stage.keeps_versions or has_none_in_time or playing.count() > 1:
        notes.append(Note(_("It will keep the version that it has in that stage.")))
        return OwnEntry(entry, notes, is_pending=True)
    future = _described(draft, stage, [])
    return OwnEntry(entry, notes + future.notes, future.takes_uploads, is_pending=True)


def _described(entry: Entry, tournament: Tournament, following: list[Tournament]) -> OwnEntry:
    is_open = tournament.status == Status.OPEN
    if entry.status not in (Entry.IN_THE_RUNNING if is_open else [Entry.Status.ENTERED]):
        return OwnEntry(entry, [_out(entry)])
    version = entry.version
    if version is None and entry.status == Entry.Status.ENTERED:
        version = entry.bot.active_version
    is_closed = tournament.frozen_at or tournament.is_past_deadline or entry.held_at
    takes_uploads = is_open and entry.follows_bot and not is_closed
    newer = []
    if not tournament.is_over:
        later = entry.bot.versions.filter(number__gt=version.number if version else 0)
        newer = list(later.defer("log").order_by("-number")[:_NEWER_SHOWN])
    excuses = [_newer(each, entry, tournament, takes_uploads) for each in newer]

    notes = list(_playing(version, entry, tournament)) if version else []
    is_awaited = any(note.tone == "awaited" for note in excuses)
    if version is None and not is_awaited:
        text = _("It has no working version, so it will be left out.")
        if takes_uploads:
            text = _(
                "It has no active version. Make one active before entries close, or it will be "
                "left out."
            )
            if newer and all(each.status == Version.Status.FAILED for each in newer):
                text = _(
                    "It has no working version yet. Upload a fix before entries close, or it will "
                    "be left out."
                )
        notes.append(Note(text, "bad", reverse("my-bot", args=[entry.bot_id])))
    notes += excuses
    if is_open and entry.follows_bot and entry.held_at:
        text = _(
            "The organiser has kept its earlier version. New uploads will not play in this "
            "tournament."
        )
        notes.append(Note(text))
    if version and takes_uploads:
        notes.append(
            Note(_("The version that is active when entries close is the one that plays."))
        )
    notes += [_qualification(entry, stage) for stage in following if stage.filled_at]
    is_pending = is_open or any(not stage.filled_at for stage in following)
    return OwnEntry(entry, notes, takes_uploads, is_pending)


def _playing(version: Version, entry: Entry, tournament: Tournament) -> Iterator[Note]:
    words = {"number": version.number}
    if tournament.is_over and not tournament.started_at:
        yield Note(_("The tournament was cancelled before it began."))
    elif tournament.is_over:
        yield Note(_("It played with v%(number)d.") % words)
        if tournament.status == Status.FINISHED and entry.standing:
            place = {"bot": entry.name, "rank": entry.standing["rank"], "size": tournament.size}
            yield Note(_("%(bot)s is number %(rank)d of %(size)d.") % place)
    elif tournament.is_under_way:
        yield Note(_("It plays with v%(number)d.") % words, "good")
    elif tournament.requires_sources and version.language == "binary":
        text = _("v%(number)d has no source code, so it will be left out.")
        yield Note(text % words, "bad", _build_url(version))
    elif version.status == Version.Status.READY:
        yield Note(_("v%(number)d works, and will play.") % words, "good")
    elif version.status == Version.Status.BUILDING:
        text = _("v%(number)d will play if it passes its build.")
        yield Note(text % words, url=_build_url(version))
    else:
        text = _("v%(number)d does not work, so it will be left out.")
        yield Note(text % words, "bad", _build_url(version))


def _newer(version: Version, entry: Entry, tournament: Tournament, takes_uploads: bool) -> Note:
    """What becomes of an upload that came after the version which plays."""
    ends = filter(None, (entry.held_at, tournament.deadline, tournament.frozen_at))
    is_late = any(end <= (version.promoted_at or version.created_at) for end in ends)
    is_building, tone = version.status == Version.Status.BUILDING, ""
    if not entry.follows_bot and tournament.previous_id:
        text = _("v%(number)d will not play: this stage keeps the versions of the previous one.")
    elif not entry.follows_bot:
        text = _("v%(number)d will not play: the organiser chose the version.")
    elif is_late and entry.held_at:
        text = _("v%(number)d will not play: the organiser has kept the earlier version.")
    elif is_late:
        text = _("v%(number)d will not play: it came after entries closed.")
    elif version.status == Version.Status.FAILED:
        text, tone = _("v%(number)d failed, so it will not play."), "bad"
    elif version.is_candidate and takes_uploads:
        text = _("v%(number)d is a candidate. It plays only if you make it active in time.")
    elif is_building and not version.is_candidate and not tournament.frozen_at:
        text = _("v%(number)d is waiting for its build. It came in time, so it plays if it passes.")
        tone = "awaited"
    elif takes_uploads:
        text = _("v%(number)d will not play, unless you make it the active version.")
    else:
        text = _("v%(number)d will not play: it was not the active version when entries closed.")
    return Note(text % {"number": version.number}, tone, _build_url(version))


def _qualification(entry: Entry, stage: Tournament) -> Note:
    words, url = {"stage": stage.name}, stage.get_absolute_url()
    if _entry_in(stage, entry):
        return Note(_("It has qualified for %(stage)s.") % words, "good", url)
    return Note(_("It has not qualified for %(stage)s.") % words, url=url)


def _entry_in(stage: Tournament, earlier: Entry) -> Entry | None:
    if earlier.seed is None or not stage.filled_at:
        return None
    return stage.entries.filter(previous_seed=earlier.seed).first()


def _out(entry: Entry) -> Note:
    words = {"bot": entry.name, "reason": entry.get_status_display()}
    return Note(_("%(bot)s is out (%(reason)s).") % words, "bad")


def _build_url(version: Version) -> str:
    return reverse("build", args=[version.bot_id, version.number])
