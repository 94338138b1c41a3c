"""The counters that tell pages and the sweep that something has changed. Raising one locks it."""

from django.db.models import F

from aloka_tournaments.models import Scale, Tournament


def announce(tournament_id: int | None) -> None:
    if tournament_id is not None:
        Tournament.objects.filter(pk=tournament_id).update(revision=F("revision") + 1)


def lock_tournament(tournament_id: int) -> Tournament:
    """The tournament as it is now, and as it stays until the transaction ends."""
    announce(tournament_id)
    return Tournament.objects.get(pk=tournament_id)


def stir_scale(ruleset: str, new_games: int = 0) -> None:
    """Have the ratings refitted and the ladder planned anew."""
    scale = Scale.objects.filter(ruleset=ruleset)
    changes = {"revision": F("revision") + 1, "games": F("games") + new_games}
    if not scale.update(**changes):
        Scale.objects.get_or_create(ruleset=ruleset)
        scale.update(**changes)
