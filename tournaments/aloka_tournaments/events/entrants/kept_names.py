"""A tournament that is over keeps its names. Only an admin or an erasure changes them."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from aloka_tournaments.events.revisions import raise_revisions
from aloka_tournaments.models import Bot, Entry, Game, Match, Tournament
from aloka_tournaments.moderation import hidden_names

ERASED_OWNER = "(deleted account)"
"""In files and the API. No account can have this name."""


def keep(tournament: Tournament) -> None:
    bot = Bot.objects.filter(pk=OuterRef("bot"))
    tournament.entries.update(
        bot_name=Subquery(bot.values("name")),
        owner_name=Coalesce(Subquery(bot.values("owner__username")), Value("")),
    )


def rename_bot(bot_id: int, name: str) -> None:
    _replace(Bot.objects.filter(pk=bot_id), bot_name=name)


def rename_owner(owner_id: int, name: str) -> None:
    _replace(Bot.objects.filter(owner=owner_id), owner_name=name)


def erase_owner(owner_id: int) -> None:
    """Call it in the transaction that deletes the account."""
    bots = Bot.objects.filter(owner=owner_id)
    _replace(bots, owner_name="")
    bots.update(is_owner_erased=True)
    hidden_names.erase_from_logs(owner_id)


def name_games(games: Sequence[Game]) -> None:
    """Give the bots loaded with these games the names that their tournaments kept. For showing."""
    played = [game for game in games if game.tournament_id]
    names = _changed_names(
        {game.tournament_id for game in played},
        {bot for game in played for bot in (game.south_bot_id, game.north_bot_id)},
    )
    for game in played:
        for bot in (game.south_bot, game.north_bot):
            bot.name = names.get((game.tournament_id, bot.pk), bot.name)


def name_match(match: Match) -> None:
    """The same for a match, and for its bots' owners."""
    for version in filter(None, (match.first, match.second)):
        kept = Entry.objects.filter(tournament=match.tournament_id, version=version)
        for entry in kept.exclude(bot_name=""):
            version.bot.name = entry.bot_name
            if version.bot.owner and entry.owner_name:
                version.bot.owner.username = entry.owner_name


def _changed_names(
    tournaments: Iterable[int | None], bots: Iterable[int]
) -> dict[tuple[int | None, int], str]:
    entries = Entry.objects.filter(tournament__in=tournaments, bot__in=bots)
    changed = entries.exclude(bot_name="").exclude(bot_name=F("bot__name"))
    rows = changed.values_list("tournament", "bot", "bot_name")
    return {(tournament, bot): name for tournament, bot, name in rows}


@transaction.atomic
def _replace(bots: QuerySet[Bot], **names: str) -> None:
    entries = Entry.objects.filter(bot__in=bots)
    # This also locks them, so that none ends meanwhile and keeps the old name.
    raise_revisions(entries.values_list("tournament", flat=True))
    entries.exclude(bot_name="").update(**names)
