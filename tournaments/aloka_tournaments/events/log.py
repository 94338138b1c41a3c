"""An event's public log: each act of moderation, who did it, when and why."""

from django.utils.translation import gettext as _

from aloka_tournaments.models import LogLine, Tournament
from aloka_tournaments.models.moderation import REASON_LENGTH
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import one_line

Act = LogLine.Act


def record(
    tournament: Tournament,
    act: Act,
    by: int | None,
    *,
    bot: int | None = None,
    helper: int | None = None,
    part: str = "",
    reason: str = "",
) -> LogLine:
    """Call it in the act's own transaction. People and bots are given by their ids."""
    return tournament.log.create(
        act=act, by_id=by, bot_id=bot, helper_id=helper, part=part, reason=clean_reason(reason)
    )


def clean_reason(text: str) -> str:
    reason = one_line(text)
    if len(reason) > REASON_LENGTH:
        message = _("A reason may have at most %(limit)d characters.")
        raise RefusedError(message % {"limit": REASON_LENGTH}, "reason")
    return reason
