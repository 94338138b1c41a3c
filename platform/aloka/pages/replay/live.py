"""Watching the game that a match is playing."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.board import feed
from aloka.pages.board.frames import game_frames
from aloka.pages.board.viewer import viewer_context
from aloka.pages.common.numbers import small_number
from aloka_engines.records import GameRecord
from aloka_tournaments.matches.live_positions import live_game
from aloka_tournaments.models import Match, Slice, Version
from aloka_tournaments.moderation.muting import mute
from aloka_tournaments.orders.observer import LiveGame

# No game matches this cursor, so the page is loaded again once the seats are known.
_BEFORE_THE_GAME = "waiting"


@require_safe
@never_cache
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    matches = access.matches(request.user).select_related("tournament", "first__bot", "second__bot")
    match = get_object_or_404(matches.defer("first__log", "second__log"), pk=pk)
    if match.state not in Match.UNFINISHED or match.is_bye:
        return redirect(match)
    live = being_played(match)
    record = GameRecord.from_dict(live["record"]) if live else GameRecord(match.ruleset)
    number = live["number"] if live else match.games_played + 1
    players = (match.first, match.second)
    south, north = players[::-1] if live and not live["first_is_south"] else players
    context = {
        **viewer_context(match.ruleset, game_frames(record), len(record.moves)),
        "match": match,
        "number": number,
        "south": south,
        "north": north,
        "cursor": feed.cursor_of(record.moves) if live else _BEFORE_THE_GAME,
    }
    return render(request, "replay/live.html", context)


@require_safe
@never_cache
def moves(request: HttpRequest, pk: int) -> JsonResponse:
    """The news of game `?game=`. With `over`, the match has gone on from it."""
    match = get_object_or_404(access.matches(request.user), pk=pk)
    number, cursor = small_number(request.GET.get("game")), request.GET.get("cursor", "")
    if number <= match.games_played and (game := match.games.filter(number=number).first()):
        return JsonResponse(
            feed.news(game.record(), cursor) | {"over": True, "replay": game.get_absolute_url()}
        )
    live = being_played(match)
    if live and live["number"] == number:
        return JsonResponse(feed.news(GameRecord.from_dict(live["record"]), cursor))
    # The first game of a pair is stored only with the second.
    is_over = live is not None or match.state not in Match.UNFINISHED
    return JsonResponse({"frames": [], "cursor": cursor, "over": is_over})


def being_played(match: Match) -> LiveGame | None:
    """A challenge plays several games at once. This is the one that will be counted first."""
    job: Match | Slice | None = match
    if match.kind == Match.Kind.CHALLENGE:
        running = match.slices.filter(state=Slice.State.RUNNING)
        job = running.only("match", "state").order_by("first_pair").first()
    live = live_game(job.pk) if job and job.state == Match.State.RUNNING else None
    return _muted(match, live) if live and live["number"] > match.games_played else None


def _muted(match: Match, live: LiveGame) -> LiveGame:
    record = live["record"]
    if not (any(record.get("comments") or ()) or record.get("detail")):
        return live
    seats = [match.first_id, match.second_id][:: 1 if live["first_is_south"] else -1]
    muted = set(
        Version.objects.filter(pk__in=seats, bot__is_muted=True).values_list("pk", flat=True)
    )
    shown = mute(GameRecord.from_dict(record), south=seats[0] in muted, north=seats[1] in muted)
    return {**live, "record": shown.to_dict()}
