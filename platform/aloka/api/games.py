"""Game records."""

from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema

from aloka import access
from aloka.access import Visitor
from aloka.api.auth import TokenAuth, caller, token_holder
from aloka.api.errors import find_or_404
from aloka.api.paging import MOST_ITEMS, Id, Page, Paging, page_of
from aloka.outcomes import OUTCOMES, find_outcome
from aloka.pages.common.game_count import count_games
from aloka.pages.games import search
from aloka_tournaments import input_checks
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.models import Game
from aloka_tournaments.models.ordering import by_id_within
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import storable

router = Router(tags=["Games"])


class GameFilter(Paging):
    tournament: int | None = None
    match: int | None = None
    ruleset: str = ""
    bot: int | None = Field(None, description="A bot's id: its games, in either seat.")
    version: int | None = Field(None, description="A version's id.")
    outcome: str = Field("", description="won, drawn or lost, for the `version` or the `bot`.")
    after: Id = Field(0, description="Start after this id. Unlike `offset`, it is never slow.")


class GameOut(Schema):
    id: int
    match: int
    south_version: int
    north_version: int
    ruleset: str
    south: str
    north: str
    seed: int
    time_control: str
    start: str | None
    moves: list[str]
    opening_plies: int
    times_ms: list[float]
    comments: list[str]
    result: str = Field(description="S, N or draw")
    reason: str = Field(description="rules, adjudicated, resign, timeout, illegal, crash or memory")
    detail: str
    scores: list[int]
    starved: bool = Field(description="Other programs kept a bot from its core. It is not rated.")
    void: bool = Field(description="Its worker was found untrustworthy, so it is not rated.")


class LogOut(Schema):
    seat: str = Field(description="S or N")
    bot_id: int
    log: str = Field(description="What the bot wrote to standard error.")
    input: str = Field(description="What it was sent.")


@router.get("games", response=Page[GameOut])
def list_games(request: HttpRequest, query: Query[GameFilter]) -> HttpResponse:
    """The oldest first. `count` takes no account of `after`."""
    user = caller(request)
    if query.ruleset:
        query.ruleset = input_checks.clean_ruleset(query.ruleset)
    if query.bot is not None or query.version is not None:
        page = _page_of_player(user, query)
    elif query.outcome:
        raise RefusedError(_("`outcome` needs a `bot` or a `version`, to say whose it is."))
    else:
        page = _page(query, *_select(user, query))
    # Validating thousands of moves against the schema would take longer than all the rest.
    return JsonResponse(page | {"items": _publish(cast(list[Game], page["items"]))})


@router.get("games/{int:id}", response=GameOut)
def get_game(request: HttpRequest, id: int) -> object:
    return _publish([find_or_404(_with_names(access.games(caller(request))), id)])[0]


@router.get("games/{int:id}/logs", response=Page[LogOut], auth=TokenAuth())
def list_logs(request: HttpRequest, id: int) -> object:
    """Those of your own bots, and of those that you manage. An old game no longer has any."""
    user = token_holder(request)
    logs = (
        find_or_404(access.games(user).only("pk"), id).logs.select_related("bot").order_by("-seat")
    )
    items = [
        {"seat": log.seat, "bot_id": log.bot_id, "log": log.errors, "input": log.input.decode()}
        for log in logs
        if access.may_read_logs(user, log.bot)
    ]
    return {"items": items, "count": len(items)}


def _page(query: GameFilter, games: QuerySet[Game], count: int) -> dict[str, object]:
    return page_of(_with_names(games).filter(pk__gt=query.after), query, lambda game: game, count)


def _page_of_player(user: Visitor, query: GameFilter) -> dict[str, object]:
    result = _clean_outcome(query.outcome) if query.outcome else ""
    bots = []
    if query.bot is not None:
        bots.append(find_or_404(access.bots(user), query.bot))
    if query.version is not None:
        versions = access.versions(user).select_related("bot").defer("log")
        bots.append(find_or_404(versions, query.version).bot)
    bot = bots[0]
    if bot != bots[-1] or query.ruleset not in ("", bot.ruleset):
        return {"items": [], "count": 0}
    wanted = search.GameFilter(bot.pk, result=result, version=query.version)
    if query.match is not None or query.tournament is not None:
        within = _select(user, query)[0].filter(search.played_by(wanted))
        return _page(query, within, within.count())
    size = min(query.limit, MOST_ITEMS)
    ids = search.oldest_ids(
        access.games(user), wanted, after=query.after, skip=query.offset, count=size
    )
    games = _with_names(Game.objects.filter(pk__in=ids)).order_by("pk")
    return {"items": list(games), "count": search.count_played(access.games(user), wanted)}


def _clean_outcome(text: str) -> str:
    if (outcome := find_outcome(text)) is None:
        message = _("There is no outcome “%(name)s”. Choose from %(choices)s.")
        raise RefusedError(message % {"name": storable(text[:60]), "choices": ", ".join(OUTCOMES)})
    return OUTCOMES[outcome]


def _select(user: Visitor, query: GameFilter) -> tuple[QuerySet[Game], int]:
    nothing = Game.objects.none(), 0
    if query.match is not None:
        match = find_or_404(access.matches(user), query.match)
        fits = query.tournament in (None, match.tournament_id) and query.ruleset in (
            "",
            match.ruleset,
        )
        return (match.games.order_by("number"), match.games_played) if fits else nothing
    if query.tournament is not None:
        tournament = find_or_404(access.tournaments(user), query.tournament)
        tournament = access.as_seen_by(user, tournament)
        fits = query.ruleset in ("", tournament.ruleset)
        games = by_id_within(access.games(user), "tournament_id", tournament.pk)
        return (games, tournament.games_played) if fits else nothing
    games = access.games(user).order_by("pk")
    if query.ruleset:
        games = by_id_within(games, "ruleset", query.ruleset)
    return games, count_games(user, query.ruleset)


def _publish(games: list[Game]) -> list[dict[str, Any]]:
    kept_names.name_games(games)
    return [game.published() for game in games]


def _with_names(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.select_related("south_bot", "north_bot")
