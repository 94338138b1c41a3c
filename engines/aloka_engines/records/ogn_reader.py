"""Reads Oware Game Notation as programs write it and as people type it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from aloka_engines.records.ogn import move_number
from aloka_engines.records.record import REASONS, GameRecord
from aloka_engines.referee.verdicts import describe_ending
from aloka_engines.rulesets import State, get_ruleset
from aloka_engines.rulesets.state import SEAT_NAMES, IllegalMove

_TOKEN = re.compile(
    r"""
      (?P<tag> \[ [^\S\n]* (?P<name>\w+) \s*
          ["“”] (?P<value> (?:[^\\\n]|\\.)*? | [^\n]*? ) ["“”] \s* \] )
    | \{ (?P<comment> [^}]* ) \}
    | (?P<result> \* | 1/2-1/2 | ½-½ | \d+ [^\S\n]* [-–] [^\S\n]* \d+ )
    | (?P<word> [^\W\d_]+ )
    | (?P<open> \( ) | (?P<close> \) )
    # Remarks to the end of a line, capture marks, annotations and move numbers mean nothing.
    | (?:;|^%) .* | [+$] \d* | \d+ | [\s.…,!?\x1a\u200b\ufeff]+
    | (?P<stray> . )
    """,
    re.VERBOSE | re.MULTILINE,
)
_MOVES = re.compile("[A-Fa-f]+")
_STRAYS = {
    "{": "a comment opens with { and is never closed",
    "[": 'a tag is not of the form [Name "value"]',
}


@dataclass
class _Sheet:
    """One game's text, understood but not yet played."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    comments: list[list[str]] = field(default_factory=list)
    closed: bool = False


def read_ogn(text: str, ruleset: str | None = None) -> list[GameRecord]:
    """`ruleset` is for games that name none. Lines end with a line feed."""
    return [_replay(sheet, number, ruleset) for number, sheet in enumerate(_sheets(text), 1)]


def _sheets(text: str) -> list[_Sheet]:
    sheets = [_Sheet()]
    for token in _main_line(text):
        sheet = sheets[-1]
        if token["tag"]:
            name = token["name"].lower()
            if sheet.moves or sheet.closed or name in sheet.tags:
                sheets.append(sheet := _Sheet())
            sheet.tags[name] = re.sub(r'\\([\\"])', r"\1", token["value"]).strip()
        elif word := token["word"]:
            if not _MOVES.fullmatch(word):
                problem = f"{word!r:.40} is not a move (A to F, a to f). Words belong in {{braces}}"
                raise _error(token, problem)
            if sheet.closed:
                sheets.append(sheet := _Sheet())
            sheet.moves += word
            sheet.comments += [[] for _ in word]
        elif token["result"]:
            sheet.closed = True
        elif token["comment"] and sheet.moves and not sheet.closed:
            sheet.comments[-1] += token["comment"].split()
    return [sheet for sheet in sheets if sheet.tags or sheet.moves]


def _main_line(text: str) -> Iterator[re.Match[str]]:
    """The tokens outside variations."""
    opened: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token["open"]:
            opened.append(token)
        elif token["close"]:
            if not opened:
                raise _error(token, "a ) closes no variation")
            opened.pop()
        elif (stray := token["stray"]) and (stray in _STRAYS or not opened):
            raise _error(token, _STRAYS.get(stray, f"{stray!r} has no meaning in OGN"))
        elif not opened:
            yield token
        elif token["tag"]:
            break
    if opened:
        raise _error(opened[0], "a variation opens with ( and is never closed")


def _error(token: re.Match[str], problem: str) -> ValueError:
    line = token.string.count("\n", 0, token.start()) + 1
    return ValueError(f"Line {line}: {problem}.")


def _replay(sheet: _Sheet, number: int, default_ruleset: str | None) -> GameRecord:
    tags = {name: value for name, value in sheet.tags.items() if value not in ("", "?")}
    named = tags.get("ruleset", "").lower() or default_ruleset
    record = GameRecord(
        named or "abapa",
        tags.get("south", "?"),
        tags.get("north", "?"),
        start=tags.get("fen"),
        moves=sheet.moves,
        times_ms=[0] * len(sheet.moves),
        comments=[" ".join(words) for words in sheet.comments],
    )
    last = _last_state(record, number, may_pass_25=not named)
    record.scores = last.scores
    winner = next((seat for seat, name in SEAT_NAMES.items() if name == tags.get("winner")), None)
    if last.result is not None:
        record.result, record.reason, record.detail = last.result, "rules", describe_ending(last)
    elif winner and (reason := tags.get("termination")) in REASONS and reason != "rules":
        record.result, record.reason, record.detail = winner, reason, tags.get("detail", "")
    return record


def _last_state(record: GameRecord, number: int, *, may_pass_25: bool) -> State:
    try:
        ruleset = get_ruleset(record.ruleset)
        if ruleset.board != "oware":
            raise ValueError(f"OGN holds only Oware games, not {ruleset.name}.")
        state = first = ruleset.start(record.start)
    except ValueError as error:
        raise ValueError(f"Game {number}: {error}") from None
    for index, move in enumerate(record.moves):
        if may_pass_25 and state.ending == "majority":
            record.ruleset = "awale"
            return _last_state(record, number, may_pass_25=False)
        try:
            state = state.play(move)
        except IllegalMove as error:
            where = f"move {move_number(first, index)} (ply {index + 1})"
            raise IllegalMove(f"Game {number}, {where}: {error}.") from None
    return state
