"""The game on the front page. It is one that everybody may see."""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import Http404

from aloka import access
from aloka.pages.board.frames import still_frame
from aloka.pages.board.review import review
from aloka.pages.board.verdicts import player_names
from aloka.pages.board.viewer import showcase_context
from aloka.pages.common.snapshot_cache import snapshot
from aloka.pages.home.drama import drama
from aloka.pages.replay.views import find_game
from aloka_engines import get_ruleset
from aloka_tournaments.champion import analysis as champion
from aloka_tournaments.models import Analysis

_GAMES_TO_CHOOSE_FROM = 40
_MOVES_BEFORE_THE_TURN = 6


def featured_game() -> dict[str, Any]:
    # Reading 40 analyses would take a good part of the 100 ms that `large_site` allows a page.
    if analysed := snapshot("home:analysed", 0, _best_analysed).value:
        with suppress(Http404):  # The game may have been removed since it was chosen.
            return _with_its_story(*analysed)
    if game_id := _best_of_the_newest():
        return showcase_context(find_game(None, game_id))
    return {"ruleset": "awale", "frame": still_frame(get_ruleset("awale").start())}


def _best_analysed() -> tuple[int, champion.Analysis] | None:
    is_public = Exists(access.games(None).filter(pk=OuterRef("game")))
    rows = Analysis.objects.filter(is_public, state=Analysis.State.DONE).order_by("-pk")
    best, most = None, 0.0
    for row in rows.select_related("game__south_bot", "game__north_bot")[:_GAMES_TO_CHOOSE_FROM]:
        assert row.game and row.answer
        analysis = champion.Analysis.from_dict(row.answer)
        if (merit := drama(row.game.record(), analysis)) > most:
            best, most = (row.game.pk, analysis), merit
    return best


def _with_its_story(game_id: int, analysis: champion.Analysis) -> dict[str, Any]:
    """It begins shortly before its turning point, so that a visitor sees that."""
    game = find_game(None, game_id)
    story = review(analysis, game.record(), player_names(game.south_bot.name, game.north_bot.name))
    assert story.turning_move
    return showcase_context(game, story.turning_move - _MOVES_BEFORE_THE_TURN) | {
        "review": story,
        "chances": [judgement["chance"] for judgement in story.judgements],
    }


def _best_of_the_newest() -> int | None:
    """One that was played out, and whose weaker player is the strongest."""
    newest = (
        access.games(None)
        .order_by("-pk")
        .values_list("pk", "reason", "south__rating__elo", "north__rating__elo")[
            :_GAMES_TO_CHOOSE_FROM
        ]
    )
    if not newest:
        return None
    return max(newest, key=lambda row: (row[1] == "rules", min(row[2] or 0, row[3] or 0)))[0]
