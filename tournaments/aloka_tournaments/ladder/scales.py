"""The counter that tells the sweep to refit a scale. Raising it locks the scale's tallies."""

from django.db.models import F, QuerySet
from django.db.models.expressions import Combinable

from aloka_engines.rulesets import RULESETS
from aloka_tournaments.models import Bot, Club, Rating, Refit, Scale, Tally
from aloka_tournaments.models.scale_names import scale_name, split_scale


def record_change(scale: str, new_games: int = 0) -> None:
    """Have the ratings refitted and the ladder planned anew."""
    _update(scale, revision=F("revision") + 1, games=F("games") + new_games)


def lock_scale(scale: str) -> None:
    """With no refit, which would read the whole field."""
    add_to_game_count(scale, 0)


def add_to_game_count(scale: str, new_games: int) -> None:
    """For games that change neither a rating nor the ladder's plan."""
    _update(scale, games=F("games") + new_games)


def _update(scale: str, **changes: Combinable) -> None:
    row = Scale.objects.filter(ruleset=scale)
    if not row.update(**changes):
        Scale.objects.get_or_create(ruleset=scale)
        row.update(**changes)


def bots_on(scale: str) -> QuerySet[Bot]:
    """Those whose ratings it holds. Other bots may play in a club, but are rated in public."""
    ruleset, club_id = split_scale(scale)
    bots = Bot.objects.filter(ruleset=ruleset)
    return bots.filter(club=club_id) if club_id else bots.exclude(club__is_private=True)


def scales_of(club_id: int) -> list[str]:
    """Those on which the club's bots are rated."""
    rows = Bot.objects.filter(club=club_id).values_list("ruleset", "club__is_private").distinct()
    return sorted(scale_name(ruleset, club_id if private else None) for ruleset, private in rows)


def live_scales() -> list[str]:
    """Those that may have a ladder."""
    clubs = Club.objects.filter(is_private=True, archived_at=None)
    private = Bot.objects.filter(club__in=clubs).values_list("ruleset", "club").distinct()
    return [*RULESETS, *(scale_name(*row) for row in private)]


def drop_scales(club_id: int) -> None:
    """A private club's own, with their tallies and ratings."""
    names = [scale_name(ruleset, club_id) for ruleset in RULESETS]
    for model in (Scale, Refit, Tally, Rating):
        model.objects.filter(ruleset__in=names).delete()
