"""How whoever gave an order follows its progress, and stops it."""

from typing import Any, NotRequired, TypedDict


class StoppingError(Exception):
    """The worker was told to stop, and hands its job back."""


class LiveGame(TypedDict):
    number: int
    """That of the game within its match, once it is stored."""
    first_is_south: bool
    record: dict[str, Any]
    logs: NotRequired[list[str]]
    """In a run: the draft's standard error, for each move."""


class Observer:
    """This one looks at nothing and never stops an order."""

    def is_stopping(self) -> bool:
        """Whether to finish the work in hand and begin no more."""
        return False

    def is_event_queued(self) -> bool:
        """Whether a tournament's match waits for a worker. Analysis asks this often."""
        return False

    def on_built(self, log: str) -> None:
        """A bot has been built, and its trial comes next."""

    def on_game(self, game: LiveGame) -> None:
        """Called a few times a second during a game."""

    def check(self) -> None:
        """Called often during a game, also while it is paused. It may raise to end the order."""

    def confirm_failure(self) -> None:
        """Call this before a bot is blamed: what stops a worker may have hit the bot too."""
        if self.is_stopping():
            raise StoppingError
