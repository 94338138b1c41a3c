"""What `board/table_top.html` and `replay/viewer.html` need to show a game."""

from typing import Any

from django.core.cache import caches
from django.http import HttpRequest

from aloka.pages.board.frames import Frame, game_frames
from aloka.pages.board.verdicts import player_names, verdict
from aloka.pages.common.numbers import small_number
from aloka_tournaments.models import Game

_KEEP_SECONDS = 600


def stored_frames(game: Game) -> list[Frame]:
    """Cached, since a game full of endless relays is slow to follow."""
    key = f"frames:{game.pk}:{game.south_bot.is_muted}:{game.north_bot.is_muted}"
    frames: list[Frame] | None = caches["pages"].get(key)
    if frames is None:
        frames = game_frames(game.record())
        caches["pages"].set(key, frames, _KEEP_SECONDS)
    return frames


def after_set_ups(frames: list[Frame]) -> int:
    """The first frame worth looking at: before the set-ups, a Mweso board is empty."""
    return sum("setUp" in frame for frame in frames)


def frame_asked(request: HttpRequest, frames: list[Frame]) -> int:
    """Where the page of a finished game opens."""
    if "move" in request.GET:
        return min(small_number(request.GET["move"]), len(frames) - 1)
    return after_set_ups(frames)


def viewer_context(ruleset: str, frames: list[Frame], start: int) -> dict[str, Any]:
    return {"ruleset": ruleset, "frames": frames, "start": start, "frame": frames[start]}


def showcase_context(game: Game, start: int = 0) -> dict[str, Any]:
    """For a stored game that plays by itself, on a page about something else."""
    frames = stored_frames(game)
    names = player_names(game.south_bot.name, game.north_bot.name)
    return viewer_context(game.ruleset, frames, max(start, after_set_ups(frames))) | {
        "game": game,
        "south": game.south,
        "north": game.north,
        "verdict": verdict(game.record(), names),
    }
