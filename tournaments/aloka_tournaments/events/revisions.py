"""A tournament's revision rises with every change, and tells pages to draw it again."""

from django.db.models import Case, F, When

from aloka_tournaments.models import Bot, Tournament


def raise_revisions_showing(bot: Bot) -> None:
    """Have the pages that show this bot drawn again."""
    for tournament_id in set(bot.entries.values_list("tournament_id", flat=True)):
        raise_revision(tournament_id)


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


def begin_play_change(tournament_id: int) -> Tournament:
    """As `begin_change`, for news of its matches."""
    raise_play_revision(tournament_id)
    return Tournament.objects.get(pk=tournament_id)
