"""Who may stop a challenge."""

from aloka.access import Visitor, organises
from aloka.accounts.models import User
from aloka_tournaments.models import Match


def may_stop(user: Visitor, challenge: Match) -> bool:
    return organises(user) or (isinstance(user, User) and challenge.challenger_id == user.pk)
