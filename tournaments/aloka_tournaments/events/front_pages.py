"""Writing a contest's front page."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.clubs.life_cycle import check_open
from aloka_tournaments.events.revisions import begin_change
from aloka_tournaments.models import FrontPage, Tournament
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_name, storable

NAME_LENGTH = 100
RULES_LENGTH = 20_000
PRIZES_LENGTH = 5000
MOST_TIMES = 20


class Time(NamedTuple):
    title: str
    at: datetime
    id: UUID | None = None
    """That of the line which it replaces, so that calendars move it and show no twin."""


def front_page_of(first_stage: Tournament) -> FrontPage:
    """An empty one, if nobody has written it."""
    return FrontPage.objects.filter(pk=first_stage.pk).first() or FrontPage(first_stage.pk)


@transaction.atomic
def write_front_page(
    first_stage: Tournament,
    *,
    name: str = "",
    rules: str = "",
    prizes: str = "",
    times: Sequence[Time] = (),
) -> None:
    """It replaces all that was there. It may be changed at any time, even after the end."""
    if len(times) > MOST_TIMES:
        message = _("A schedule may have at most %(limit)d announced times.")
        raise RefusedError(message % {"limit": MOST_TIMES})
    texts = {
        "name": clean_name(name, NAME_LENGTH) if name.strip() else "",
        "rules": _clean_text(rules, RULES_LENGTH, "rules"),
        "prizes": _clean_text(prizes, PRIZES_LENGTH, "prizes"),
    }
    check_open(first_stage.club)
    begin_change(first_stage.pk)
    page, _is_new = FrontPage.objects.update_or_create(tournament=first_stage, defaults=texts)
    known = set(page.times.values_list("pk", flat=True))
    page.times.all().delete()
    for time in times:
        same = {"id": time.id} if time.id in known else {}
        line = page.times.create(title=clean_title(time.title), at=time.at, **same)
        known.discard(line.pk)


def copy_front_page(old: Tournament, new: Tournament) -> None:
    """Without the announced times that have passed."""
    if page := FrontPage.objects.filter(pk=old.pk).first():
        times = [Time(line.title, line.at) for line in page.times.filter(at__gt=timezone.now())]
        write_front_page(new, name=page.name, rules=page.rules, prizes=page.prizes, times=times)


def clean_title(text: str) -> str:
    return clean_name(text, NAME_LENGTH, "title")


def _clean_text(typed: str, longest: int, field: str) -> str:
    text = storable(typed).replace("\r\n", "\n").strip()
    if len(text) > longest:
        message = _("This text may have at most %(limit)d characters, and has %(count)d.")
        raise RefusedError(message % {"limit": longest, "count": len(text)}, field)
    return text
