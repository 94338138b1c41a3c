"""What a notification says, in the active language, and where it leads."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from aloka_tournaments.models import (
    Assignment,
    Entry,
    LogLine,
    Match,
    Notification,
    Tournament,
    Version,
)

Kind = Notification.Kind


class News(NamedTuple):
    title: str
    detail: str
    path: str
    deadline: datetime | None = None


def with_subjects(notifications: QuerySet[Notification]) -> QuerySet[Notification]:
    subjects = ("version__bot", "entry__bot", "entry__tournament", "match__second__bot")
    rows = notifications.select_related(
        *subjects, "assignment", "log_line__bot", "log_line__tournament"
    )
    return rows.defer("version__log", "match__second__log", "assignment__statement")


def news_of(notification: Notification) -> News:
    kind = notification.kind
    if notification.assignment:
        return _of_assignment(notification, notification.assignment)
    if notification.entry:
        return _of_entry(kind, notification.entry)
    if notification.log_line:
        return _of_decision(notification.log_line)
    assert notification.version
    if notification.match:
        return _of_test(notification.fact, notification.version, notification.match)
    return _of_build(kind, notification.version)


def _of_build(kind: str, version: Version) -> News:
    title = _("%(version)s failed its build or its trial")
    detail = _("Its log says why.")
    if kind == Kind.STOPPED:
        title = _("%(version)s stopped building")
        detail = _(
            "It passed its trial, but no longer builds with the same toolchain. Its unfinished "
            "matches went to its opponents as walkovers, which are not rated."
        )
    path = f"/my-bots/{version.bot_id}/versions/{version.number}/"
    return News(title % {"version": version}, detail, path)


def _of_test(verdict: str, version: Version, test: Match) -> News:
    titles = {
        "H1": _("%(version)s passed its test"),
        "H0": _("%(version)s failed its test"),
        "": _("The test of %(version)s ended with no verdict"),
    }
    detail = _("It played %(games)d games against %(opponent)s.")
    words = {"version": version, "games": test.games_played, "opponent": test.second}
    return News(titles[verdict] % words, detail % words, test.get_absolute_url())


def _of_entry(kind: str, entry: Entry) -> News:
    tournament, deadline = entry.tournament, None
    words: dict[str, object] = {"tournament": tournament.name, "bot": entry.name}
    if kind == Kind.DEADLINE:
        title = _("%(bot)s has no working version for %(tournament)s")
        detail = _("Upload one before entries close, or it will be left out.")
        deadline = tournament.deadline
    elif kind == Kind.START:
        title, detail = _("%(tournament)s has started"), _("%(bot)s is playing.")
    elif tournament.status == Tournament.Status.CANCELLED:
        title, detail = _("%(tournament)s was cancelled"), ""
    else:
        title, detail = _("%(tournament)s has ended"), ""
        if entry.standing:
            detail = _("%(bot)s is number %(rank)d of %(size)d.")
            words |= {"rank": entry.standing["rank"], "size": tournament.size}
    if kind != Kind.DEADLINE and entry.status != Entry.Status.ENTERED:
        detail = _("%(bot)s is out (%(reason)s).")
        words["reason"] = entry.get_status_display()
    return News(title % words, detail % words, tournament.get_absolute_url(), deadline)


def _of_decision(line: LogLine) -> News:
    titles: dict[str, str] = {
        LogLine.Act.DISQUALIFY: _("%(bot)s was disqualified from %(tournament)s"),
        LogLine.Act.REINSTATE: _("%(bot)s was reinstated in %(tournament)s"),
        LogLine.Act.HIDE: _("The managers of %(tournament)s have hidden a text of %(bot)s"),
        LogLine.Act.SHOW: _("The managers of %(tournament)s show a text of %(bot)s again"),
        LogLine.Act.ADD_HELPER: _("You are now a helper of %(tournament)s"),
        LogLine.Act.REMOVE_HELPER: _("You are no longer a helper of %(tournament)s"),
    }
    title = titles[line.act] % {"bot": line.bot or "", "tournament": line.tournament.name}
    if line.act == LogLine.Act.HIDE:
        return News(title, "", "/my-bots/")
    # Not the reason, which could tell a hidden result.
    return News(
        title, _("The tournament’s log says more."), f"/tournaments/{line.tournament_id}/log/"
    )


def _of_assignment(notification: Notification, assignment: Assignment) -> News:
    """It gives no points. They may change, and an e-mail may reach other eyes."""
    deadline = None
    if notification.kind == Kind.DEADLINE:
        title = _("You have no working version for %(assignment)s")
        detail = _("Hand one in before the deadline.")
        deadline = datetime.fromisoformat(notification.fact)
    else:
        title = _("Your grade for %(assignment)s has changed")
        if notification.key.endswith(":0"):  # It follows no other.
            title = _("Your grade for %(assignment)s is ready")
        detail = _("The assignment’s page shows it.")
    words = {"assignment": assignment.name}
    return News(title % words, detail, assignment.get_absolute_url(), deadline)
