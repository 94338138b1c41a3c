"""A contest's deadlines and announced times, and their calendar file."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import icalendar
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.models import FrontPage, Tournament


class Moment(NamedTuple):
    at: datetime
    title: str
    uid: str
    """It stays when the time or the title changes, whatever the site's address."""

    @property
    def is_past(self) -> bool:
        return self.at <= timezone.now()


def schedule_of(page: FrontPage, stages: Iterable[Tournament]) -> list[Moment]:
    moments = [Moment(line.at, line.title, str(line.pk)) for line in page.times.all()]
    for stage in stages:
        if stage.deadline and stage.status != Tournament.Status.CANCELLED:
            # A start by hand closes the entries before their deadline.
            at = min(stage.deadline, stage.started_at or stage.deadline)
            uid = f"aloka-deadline-{stage.pk}-{int(stage.created_at.timestamp())}"
            moments.append(Moment(at, _deadline_title(stage) % {"stage": stage.name}, uid))
    return sorted(moments)


def calendar_file(name: str, moments: Iterable[Moment], address: str) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Aloka//Contest//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    for moment in moments:
        event = icalendar.Event()
        event.add("uid", moment.uid)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", moment.at.astimezone(UTC))
        event.add("summary", f"{name} – {moment.title}")
        event.add("url", address)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _deadline_title(stage: Tournament) -> str:
    if stage.admission != Tournament.Admission.ORGANISER:
        return _("Entries close for %(stage)s")
    if stage.previous_id and not stage.keeps_versions:
        return _("Last uploads for %(stage)s")
    return _("Start of %(stage)s") if stage.starts_at_deadline else _("Deadline of %(stage)s")
