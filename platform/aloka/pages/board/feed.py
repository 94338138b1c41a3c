"""Sends a page the frames that it lacks of a game that is still going on."""

import zlib
from collections.abc import Sequence
from typing import Any

from aloka.pages.board.frames import game_frames
from aloka_engines.records import GameRecord


def cursor_of(moves: Sequence[str]) -> str:
    """Says which moves a page holds. After a fault a game starts again, and may go another way."""
    return f"{len(moves)}-{zlib.crc32(' '.join(moves).encode()):x}"


def moves_held(cursor: str, moves: Sequence[str]) -> int | None:
    """None if the page's moves are not the first of these."""
    count = cursor.partition("-")[0]
    is_count = count.isascii() and count.isdigit() and len(count) < 10
    return int(count) if is_count and cursor == cursor_of(moves[: int(count)]) else None


def news(record: GameRecord, cursor: str) -> dict[str, Any]:
    held = moves_held(cursor, record.moves)
    if held is None:
        return {"reload": True}
    frames = game_frames(record, held + 1) if held < len(record.moves) else []
    return {"frames": frames, "cursor": cursor_of(record.moves)}
