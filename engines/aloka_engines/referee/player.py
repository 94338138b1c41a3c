"""All that the referee knows of a running bot."""

from typing import Protocol


class Forfeit(Exception):
    """A bot's failure, which loses it the game. Any other exception is a fault of ours.

    `reason` is `timeout`, `illegal`, `crash` or `memory`. `detail` has no subject ("exited with
    code 1"), and `advice` is whole sentences.
    """

    def __init__(self, reason: str, detail: str, charged_ms: float = 0.0, advice: str = "") -> None:
        super().__init__(reason, detail, charged_ms, advice)
        self.reason = reason
        self.detail = detail
        self.charged_ms = charged_ms
        self.advice = advice

    def describe(self, subject: str, when: str) -> str:
        sentence = f"{subject} {self.detail} {when}"
        return f"{sentence}. {self.advice}" if self.advice else sentence

    def __str__(self) -> str:
        return f"{self.detail}. {self.advice}" if self.advice else self.detail


class Player(Protocol):
    """A bot's process, started when first needed. No method blocks or reads without a bound."""

    def send(self, data: bytes) -> None:
        """Queue input that needs no answer."""

    def ask(self, data: bytes, limit_ms: float) -> tuple[bytes, float]:
        """Send `data`, which may be empty. Return the next line, stripped, and the time charged.

        Raises `Forfeit`.
        """

    def restart(self) -> None:
        """End the process, if there is one. The next `send` or `ask` starts another."""


def overrun(used_ms: float, limit_ms: float) -> Forfeit:
    used, limit = f"{used_ms:.0f}", f"{limit_ms:.0f}"
    if used == limit:
        used, limit = f"{used_ms:.2f}", f"{limit_ms:.2f}".removesuffix(".00")
    return Forfeit("timeout", f"used {used} ms of {limit} ms", used_ms)
