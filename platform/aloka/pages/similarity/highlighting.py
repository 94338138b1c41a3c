"""Lines of code as HTML, with a CSS class for each kind of token.

Some texts keep Pygments busy for hours, and a thread cannot be stopped. So it runs in a process
of its own, and what it has not coloured in time is shown plain.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path

from django.utils.safestring import SafeString

from aloka.pages.common.source_text import shown
from aloka_sandbox.languages import LANGUAGES, language_of
from aloka_tournaments.similarity.code_files import is_code

MOST_SECONDS = 3.0
_MOST_PIECES = 60_000
_PROGRAM = Path(__file__).with_name("lexing_process.py")


def highlight(files: Sequence[tuple[str, Sequence[str]]]) -> list[list[SafeString]]:
    """Takes each file's path and lines."""
    texts = ["".join(f"{shown(line)}\n" for line in lines) for _path, lines in files]
    asked = [(number, name) for number, file in enumerate(files) if (name := _language(file[0]))]
    asked.sort(key=lambda each: len(texts[each[0]]))
    answers = _lex([(name, texts[number]) for number, name in asked]) if asked else []
    coloured, room = {}, _MOST_PIECES
    for (number, _name), pieces in zip(asked, answers, strict=False):
        room -= len(pieces)
        if room >= 0 and sum(length for _kind, length in pieces) == len(texts[number]):
            coloured[number] = pieces
    return [_html(text, coloured.get(n, [("", len(text))])) for n, text in enumerate(texts)]


def _language(path: str) -> str | None:
    """Pygments knows our languages by the same names. What belongs to none is a header."""
    return (language_of(path) or LANGUAGES["cpp"]).name if is_code(path) else None


def _lex(texts: list[tuple[str, str]]) -> list[list[tuple[str, int]]]:
    command, question = [sys.executable, "-P", str(_PROGRAM)], json.dumps(texts).encode()
    try:
        output = subprocess.run(
            command, input=question, capture_output=True, timeout=MOST_SECONDS, check=False
        ).stdout
    except subprocess.TimeoutExpired as late:
        output = late.stdout or b""
    return [json.loads(line) for line in output.split(b"\n")[:-1]]


def _html(text: str, pieces: list[tuple[str, int]]) -> list[SafeString]:
    html, start = [], 0
    for kind, length in pieces:
        piece, start = escape(text[start : start + length]), start + length
        opening, closing = (f'<span class="{kind}">', "</span>") if kind else ("", "")
        html.append(opening + piece.replace("\n", f"{closing}\n{opening}") + closing)
    return list(map(SafeString, "".join(html).split("\n")[:-1]))
