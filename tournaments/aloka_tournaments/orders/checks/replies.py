"""A bot's move against a person."""

from aloka_engines.records import GameRecord
from aloka_engines.records.record import FORFEITS
from aloka_engines.referee.game import publishable
from aloka_tournaments.arena.limits import max_comment_chars
from aloka_tournaments.orders.checks.bounds import DETAIL_CHARS, cut, require
from aloka_tournaments.orders.replying import ReplyOrder, ReplyOutcome


def check(order: ReplyOrder, outcome: ReplyOutcome, fetch: object) -> ReplyOutcome:
    if outcome.move is None:
        require(outcome.reason in (*FORFEITS, "resign"), "It has no move, and no reason for that.")
        return ReplyOutcome(None, reason=outcome.reason, detail=cut(outcome.detail, DETAIL_CHARS))
    GameRecord(order.ruleset, moves=[*order.moves, outcome.move]).states()
    return ReplyOutcome(outcome.move, publishable(outcome.comment, max_comment_chars()))
