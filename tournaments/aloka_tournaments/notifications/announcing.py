"""The scheduler finds news of tournaments and assignments in their rows.

So a start takes no longer for it, and no lock is held. It is safe to run from several places at
once, and to stop at any moment.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256

from django.utils import timezone

from aloka_tournaments.jobs.faults import contained
from aloka_tournaments.models import Announcement, Notification
from aloka_tournaments.notifications import inbox, of_assignments, of_tournaments

WARNING_TIME = timedelta(hours=24)
# Far less than notifications are kept, so that one that was dropped is never sent again.
_NEWS_FOR = timedelta(days=14)
_FIRST_LOOK = "first look"


def announce() -> None:
    now = timezone.now()
    # On a site that was upgraded, what happened before is not news.
    first_look, _is_new = Announcement.objects.get_or_create(key=_FIRST_LOOK, defaults={"at": now})
    since = max(first_look.at, now - _NEWS_FOR)
    done = set(Announcement.objects.filter(at__gte=since).values_list("key", flat=True))
    with contained("notifications of deadlines"):
        _warn_once(of_tournaments.near_deadlines(now, now + WARNING_TIME), done)
    with contained("notifications of deadlines"):
        inbox.deliver(of_assignments.near_deadlines(now, now + WARNING_TIME))
    for key, drafts in _events(since):
        if key not in done:
            with contained(f"notifications of {key}"):
                inbox.deliver(drafts())
                Announcement.objects.update_or_create(key=key, defaults={"at": timezone.now()})


def drop_old_news() -> None:
    inbox.drop_old_notifications()
    old = Announcement.objects.filter(at__lt=timezone.now() - inbox.KEEP_FOR)
    old.exclude(key=_FIRST_LOOK).delete()


def _warn_once(drafts: list[Notification], done: set[str]) -> None:
    """A warning is deleted with its entry, and the bot may enter again. So it leaves a mark."""
    by_key = {f"deadline {draft.user_id} {draft.key}": draft for draft in drafts}
    new = [key for key in by_key if key not in done]
    inbox.deliver([by_key[key] for key in new])
    Announcement.objects.bulk_create((Announcement(key=key) for key in new), ignore_conflicts=True)


def _events(since: datetime) -> Iterator[tuple[str, Callable[[], list[Notification]]]]:
    for kind, pk in of_tournaments.starts_and_ends(since):
        yield f"{kind} {pk}", partial(of_tournaments.for_entrants, kind, pk)
    for pk in of_tournaments.decisions(since):
        yield f"decision {pk}", partial(of_tournaments.for_those_concerned, pk)
    for pk, state in of_assignments.grading_states(since):
        digest = sha256(state.encode()).hexdigest()[:16]
        yield f"grades {pk} {digest}", partial(of_assignments.new_grades, pk, since)
