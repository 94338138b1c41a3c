"""A tournament's revision rises with every change, and tells pages to draw it again."""

from collections.abc import Iterable

from django.db.models import Case, F, When

from aloka_tournaments.models import Bot, Entry, Tournament


def raise_revisions_showing(bot: Bot) -> None:
    """Have the pages that show this bot drawn again."""
    raise_revisions(bot.entries.values_list("tournament_id", flat=True))


def raise_revisions(tournament_ids: Iterable[int | None]) -> None:
    """In a transaction, this locks them."""
    for tournament_id in in_lock_order(tournament_ids):
        raise_revision(tournament_id)


def in_lock_order(tournament_ids: Iterable[int | None]) -> list[int]:
    """Earlier stages first, then by id. A relinked stage can be older than its previous one."""
    ids = {pk for pk in tournament_ids if pk is not None}
    previous: dict[int, int] = {}
    level = ids if len(ids) > 1 else set()
    while level:
        stages = Tournament.objects.filter(pk__in=level)
        previous |= {pk: before for pk, before in stages.values_list("pk", "previous") if before}
        level = {previous[pk] for pk in level if pk in previous} - previous.keys()

    def depth(pk: int) -> int:
        passed = set()
        while pk in previous and pk not in passed:  # Two edits at once can make a loop.
            passed.add(pk)
            pk = previous[pk]
        return len(passed)

    return sorted(ids, key=lambda pk: (depth(pk), pk))


def entries_in_lock_order(entries: Iterable[Entry]) -> list[Entry]:
    rows = list(entries)
    order = in_lock_order(entry.tournament_id for entry in rows)
    return sorted(rows, key=lambda entry: order.index(entry.tournament_id))


def raise_revision(tournament_id: int | None) -> None:
    if tournament_id is not None:
        Tournament.objects.filter(pk=tournament_id).update(revision=F("revision") + 1)


def begin_change(tournament_id: int) -> Tournament:
    """The tournament with its next revision. Nobody else changes it until the transaction ends."""
    raise_revision(tournament_id)
    return Tournament.objects.get(pk=tournament_id)


def raise_play_revision(tournament_id: int | None) -> None:
    """For news of its matches. In a hidden tournament, even the number of changes is a secret."""
    if tournament_id is not None:
        Tournament.objects.filter(pk=tournament_id).update(
            revision=F("revision") + Case(When(hidden=True, then=0), default=1),
            hidden_revision=F("hidden_revision") + Case(When(hidden=True, then=1), default=0),
        )


def raise_unsaved_play_revision(tournament: Tournament) -> None:
    """As `raise_play_revision`, for a caller that has locked the tournament, and saves it."""
    if tournament.hidden:
        tournament.hidden_revision += 1
    else:
        tournament.revision += 1


def begin_play_change(tournament_id: int) -> Tournament:
    """As `begin_change`, for news of its matches."""
    raise_play_revision(tournament_id)
    return Tournament.objects.get(pk=tournament_id)
