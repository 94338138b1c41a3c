"""Finds bots whose names differ only in case or spaces."""

from django.db.models import QuerySet

from aloka_engines.spelling import fold_name
from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.models import Bot
from aloka_tournaments.stored_text import storable


def named_like(bots: QuerySet[Bot], name: str) -> QuerySet[Bot]:
    """Those with exactly this name if there are any, and otherwise those with a similar one."""
    exact = bots.filter(name=storable(name))
    return exact if exact.exists() else _similar(bots, name)


def namesakes(owner_id: int, ruleset: str, name: str) -> list[Bot]:
    """The person's bots that an upload under this name could be meant for, itself included."""
    own = bots_of(owner_id).filter(ruleset=ruleset)
    return list(_similar(own, name).order_by("pk"))


def _similar(bots: QuerySet[Bot], name: str) -> QuerySet[Bot]:
    # Compared here, since SQLite knows the cases of ASCII letters only.
    wanted, known = fold_name(name), bots.order_by().values_list("name", flat=True).distinct()
    similar = [each for each in known if fold_name(each) == wanted]
    return bots.filter(name__in=similar)
