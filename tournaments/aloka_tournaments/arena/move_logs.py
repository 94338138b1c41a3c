"""A bot's standard error, sorted by the move for which it was written."""

from collections.abc import Callable

from aloka_engines import get_ruleset
from aloka_engines.records import GameRecord

_CHARS_FOR_A_MOVE = 4000
_PLENTY_OF_CHARS = 200_000
_CHARS_FOR_A_MOVE_AFTER_PLENTY = 200


class MoveLogs:
    def __init__(self, ruleset: str, seat: str, take_log: Callable[[], str]) -> None:
        self.texts: list[str] = []
        """One for each move of the game. Empty for those that the bot did not choose."""
        self._state = get_ruleset(ruleset).start()
        self._seat = seat
        self._take_log = take_log
        self._last_own: int | None = None

    def follow(self, record: GameRecord) -> None:
        """Call it after each move. What the bot wrote at start-up goes with its first move."""
        before, self._state = self._state, self._state.play(record.moves[-1])
        is_opening = not before.setting_up and self._state.ply <= record.opening_plies
        if before.to_move == self._seat and not is_opening:
            self._last_own = len(self.texts)
        self.texts.append("")
        if self._last_own is not None:
            self.add(self._take_log())

    def add(self, text: str) -> None:
        """To the bot's latest move: it may write after it has answered."""
        if text and self._last_own is not None:
            has_plenty = sum(map(len, self.texts)) > _PLENTY_OF_CHARS
            room = _CHARS_FOR_A_MOVE_AFTER_PLENTY if has_plenty else _CHARS_FOR_A_MOVE
            self.texts[self._last_own] = _shortened(self.texts[self._last_own] + text, room)


def _shortened(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    return f"{text[: room // 2]}\n[The log was cut here.]\n{text[-room // 2 :]}"
