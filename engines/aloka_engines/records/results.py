"""Reads how a file says that a game ended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aloka_engines.records.record import REASONS, GameRecord
from aloka_engines.rulesets.state import OPPONENT, leader
from aloka_engines.spelling import LONGEST_VALUE, find_choice, fold_accents, fold_name, tidy

_SOUTH, _NORTH = "south|sud|white", "north|nord|black"
_WINS = "wins?|won|gagne|a[ ]gagn[eé]"
_LOSES = "resigns|resigned|loses|lost|forfeits|abandonne|a[ ]abandonn[eé]|perd"
_DRAW = "drawn?|tied?|(?:match[ ]|partie[ ])?nul(?:le)?|[eé]galit[eé]"
_LABEL = r"(?:result|r[eé]sultat|score|winner|vainqueur)\b[ ]?:?[ ]*"
_HALF = "(?:1[/⁄]2|½|0?[.,]5)"
_POINT = "[01][.,]0"
_VERB = re.compile(rf" (?:{_WINS}|(?P<loses>{_LOSES}))\b")
_WON_BY = re.compile("^(?:won by|win for|victoire d[eu]) ")
_SCORE = re.compile(r"([0-9]{1,3})(?:[.,]0)? ?[-:] ?([0-9]{1,3})(?![0-9:-]).*")
_AS_WRITTEN = {"s": "S", "south": "S", "n": "N", "north": "N", "draw": "draw"}
"""Aloka's own words keep their meaning, even if a player has one of them for a name."""
_OUTCOMES = {"S": "a win for South", "N": "a win for North", "draw": "a draw"}
_SEEDS = 48
_OTHER_REASONS = {
    "rules": ("normal",),
    "adjudicated": ("adjudication",),
    "resign": ("resigns", "resigned", "resignation", "abandon", "abandoned"),
    "timeout": ("time", "time forfeit", "out of time", "temps"),
    "illegal": ("illegal move", "rules infraction"),
    "crash": ("crashed",),
    "memory": ("out of memory",),
}

RESULT_AFTER_MOVES = rf"""(?xi:
    (?P<label> {_LABEL} )?
    (?: \* | {_HALF} [ ]* [-–—−:] [ ]* {_HALF} | {_POINT} [ ]* [-–—−:] [ ]* {_POINT}
      | (?<! \d[-/] ) \d\d? [^\S\n]* [-–—−] [^\S\n]* \d\d? (?! \d | [-/]\d )  # Not in a date
      | (?: \d\d? : \d\d? | 1/2 | ½ | \( (?: 1[-–]0 | 0[-–]1 | {_HALF}[-–]{_HALF} ) \) )
        (?= [ ]* $ )
      | (?: (?:{_SOUTH}|{_NORTH}) (?: [ ] (?:{_WINS}|{_LOSES}) (?: [ ,]+ \d\d [-–] \d\d? )? )?
          | {_DRAW} )
        (?: [ ] (?:by|on|par|agreed) \b [\w ,–-]{{0,60}} )?
        (?= [ .!]* (?: $ | [{{(;*] | \d+ [-–/] \d ) )
      | (?: (?<= : ) | (?<= :[ ] ) ) (?(label) \w [^\n]{{0,100}} $ | (?!) )  # Winner: Kofi
    ))"""
"""A pattern for those spellings which cannot be taken for moves."""

HINT_OF_A_RESULT = re.compile(
    rf"(?i)\b(?:{_WINS}|{_LOSES}|{_DRAW})\b"
    rf"|(?<![\d/-])(?:1 ?[-–] ?0|0 ?[-–] ?1|{_HALF}[-–])(?!\d\d)"
)


@dataclass(frozen=True)
class Claim:
    """What a file says of a game's end."""

    text: str
    result: str | None
    """None if the words decide nothing, as a score of 12-9 does not."""
    seeds: tuple[int, int] | None = None


def read_claim(text: str, south: str, north: str) -> Claim | None:
    """None where the text says that there is no result. A winner may be given by name."""
    words, players = _words(text), [fold_name(_words(name)) for name in (south, north)]
    if fold_name(words) not in players:
        words = _WON_BY.sub("", re.sub(f"^{_LABEL}", "", words))
    if re.fullmatch(r"[*?-]*|0 ?- ?0", words):
        return None
    if words in _AS_WRITTEN:
        return Claim(text, _AS_WRITTEN[words])
    if result := _winner_named(words, players):
        return Claim(text, result)
    if words in ("none", "null", "unknown", "unfinished"):
        return None
    if re.fullmatch(rf"(?:{_DRAW})\b.*|[d=]|1 ?[-:] ?1|{_HALF}(?: ?[-:] ?{_HALF})?", words):
        return Claim(text, "draw")
    if not (score := _SCORE.fullmatch(words)):
        return Claim(text, None)
    seeds = int(score[1]), int(score[2])
    if sum(seeds) == 1:
        return Claim(text, leader(*seeds))
    is_decided = 2 * max(seeds) > _SEEDS or sum(seeds) == _SEEDS
    return Claim(text, leader(*seeds) if is_decided else None, seeds)


def find_reason(text: str) -> str | None:
    aliases = {word: reason for reason, words in _OTHER_REASONS.items() for word in words}
    return find_choice(text, REASONS, aliases)


def find_doubts(record: GameRecord, claims: list[Claim]) -> Iterator[str]:
    for claim in claims:
        says = f"The file says {claim.text!r:.60}"
        if record.result is None:
            yield f"{says}, which gives no winner, so the game is unfinished. Write 1-0 or 0-1."
        elif record.reason == "rules" and _contradicts(claim, record):
            south, north = record.scores
            yield f"{says}, but the moves give {south}-{north}, {_OUTCOMES[record.result]}."
        elif claim.result not in (None, record.result):
            yield f"{says}, and also gives {_OUTCOMES[record.result]}, which is the result used."


def _contradicts(claim: Claim, record: GameRecord) -> bool:
    # Fewer seeds are no contradiction: Aualé leaves the last ones on the board.
    pairs = zip(claim.seeds or (0, 0), record.scores, strict=True)
    return claim.result not in (None, record.result) or any(said > won for said, won in pairs)


def _words(text: str) -> str:
    return " ".join(fold_accents(tidy(text[:LONGEST_VALUE])).split()).strip("().!")


def _winner_named(words: str, players: list[str]) -> str | None:
    """From a name alone, or a name and a verb. A name may itself hold a verb, as Lee Won does."""
    if seat := _seat_named(words, players):
        return seat
    for verb in reversed(list(_VERB.finditer(words))):
        if seat := _seat_named(words[: verb.start()], players):
            return OPPONENT[seat] if verb["loses"] else seat
    return None


def _seat_named(who: str, players: list[str]) -> str | None:
    if players.count(name := fold_name(who)) == 1:
        return "SN"[players.index(name)]
    if re.fullmatch(f"s|{_SOUTH}", who):
        return "S"
    return "N" if re.fullmatch(f"n|{_NORTH}", who) else None
