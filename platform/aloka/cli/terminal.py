"""Writing to a terminal, where other people's text must stay text."""

import re

from rich.console import Console

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal written as an escape. Keeps lines and tabs."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def plain_console(*, stderr: bool = False) -> Console:
    """A console that reads no markup or emoji codes, and breaks no long line."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
