"""Takes a muted bot's words out of a game's record. What is stored does not change."""

from dataclasses import replace

from aloka_engines.records import GameRecord
from aloka_engines.rulesets.state import OPPONENT

_QUOTING_NOBODY = (None, "rules", "resign", "adjudicated")


def mute(record: GameRecord, *, south: bool, north: bool) -> GameRecord:
    """Its comments go, and so does the account of its forfeit, which quotes what it printed."""
    muted = {"S": south, "N": north}
    if not (south or north):
        return record
    comments = record.comments
    if any(comments):
        said = zip(record.states(), comments, strict=False)
        comments = ["" if muted[state.to_move] else comment for state, comment in said]
    loser = OPPONENT.get(str(record.result))
    is_quoted = record.reason not in _QUOTING_NOBODY and (loser is None or muted[loser])
    return replace(record, comments=comments, detail="" if is_quoted else record.detail)
