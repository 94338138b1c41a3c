"""The game on a tournament's board, drawn once for all spectators.

A page asks again only when it has played all the moves that it holds.
"""

import gzip
import time
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from aloka import access
from aloka.access import Visitor
from aloka.pages.board.frames import game_frames
from aloka.pages.board.viewer import after_set_ups, showcase_context, viewer_context
from aloka.pages.common.numbers import small_number
from aloka.pages.common.snapshot_cache import Snapshot, snapshot
from aloka.pages.replay.live import being_played
from aloka.pages.replay.views import find_game
from aloka.pages.tournaments.results.featured import is_dull
from aloka.pages.tournaments.watching import polls
from aloka_engines.records import GameRecord
from aloka_tournaments.models import Match

# A game in play has its number of frames for a revision. This one is news to any reader.
_PAST_THAT_GAME = 10**9
_LIVE_MOVES_REPLAYED = 6
# A stored game is drawn again as soon as a moderator hides a name or a bot's comments.
_MODERATED = ("south_bot__name", "north_bot__name", "south_bot__is_muted", "north_bot__is_muted")


class _Drawing(NamedTuple):
    packed: bytes
    revision: int


@require_safe
def featured_game(request: HttpRequest, pk: int) -> HttpResponse:
    """Game `?game=` of `?match=`. Until that one is stored, whatever the match is playing."""
    match_id = small_number(request.GET.get("match"))
    number = small_number(request.GET.get("game"))
    try:
        drawing = _drawing(None, pk, match_id, number)
    except Http404:
        # Asked each time, since a kept drawing is given with no further question.
        get_object_or_404(access.matches(request.user).only("pk"), tournament=pk, pk=match_id)
        drawing = _drawing(request.user, pk, match_id, number)
    packed, revision = drawing.value
    return polls.answer(request, packed, shown=revision, latest=revision)


def _drawing(user: Visitor, pk: int, match_id: int, number: int) -> Snapshot[_Drawing]:
    """With no `user`, it finds only what everybody may see."""
    games = access.games(user).filter(tournament=pk, match=match_id, number=number)
    if stored := games.values_list("pk", *_MODERATED).first():
        key = f"featured:{stored[0]}:{hash(stored)}:{get_language()}"
        return snapshot(key, 0, lambda: _stored(user, stored[0]))
    key = f"featured:{pk}:{match_id}:{number}:{get_language()}:{'members' if user else 'public'}"
    return snapshot(key, int(time.monotonic()), lambda: _in_play(user, pk, match_id, number))


def _stored(user: Visitor, game_id: int) -> _Drawing:
    game = find_game(user, game_id)
    context = showcase_context(game) | {
        "phase": "over",
        "is_dull": is_dull(game.reason, len(game.moves)),
    }
    return _Drawing(_draw(game.match, game.number, context), _PAST_THAT_GAME)


def _in_play(user: Visitor, pk: int, match_id: int, number: int) -> _Drawing:
    matches = access.matches(user).filter(tournament=pk, first__isnull=False, second__isnull=False)
    matches = matches.select_related("first__bot", "second__bot").defer("first__log", "second__log")
    match = get_object_or_404(matches, pk=match_id)
    live = being_played(match)
    frames = game_frames(
        GameRecord.from_dict(live["record"]) if live else GameRecord(match.ruleset)
    )
    start = max(after_set_ups(frames), len(frames) - 1 - _LIVE_MOVES_REPLAYED)
    players = (match.first, match.second)
    south, north = players[::-1] if live and not live["first_is_south"] else players
    shown_number, seen = (live["number"], len(frames)) if live else (number, 0)
    context = viewer_context(match.ruleset, frames, start)
    context |= {"phase": "live" if live else "waiting", "south": south, "north": north}
    # From 1, because a page that holds nothing yet has seen 0.
    context["seen"] = revision = seen + 1
    packed = _draw(match, shown_number, context)
    return _Drawing(packed, revision if shown_number == number else _PAST_THAT_GAME)


def _draw(match: Match, number: int, context: dict[str, Any]) -> bytes:
    context = context | {"match": match, "number": number}
    html = render_to_string("tournaments/watching/featured_game.html", context)
    return gzip.compress(html.encode(), compresslevel=5)
