"""What a kind of job must declare. The kinds themselves are in `kinds.py`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.db.models import QuerySet
from django.utils.functional import Promise

from aloka_tournaments.models import Job

if TYPE_CHECKING:
    from aloka_tournaments.jobs.leases import Claim
    from aloka_tournaments.orders.observer import Observer
    from aloka_tournaments.orders.workshop import Workshop

J = TypeVar("J", bound=Job)
Order = TypeVar("Order")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True, kw_only=True)
class JobKind(Generic[J, Order, Outcome]):
    name: str
    """In the metrics."""
    title: str | Promise
    """On the status page."""
    model: type[J]
    task: str
    """The name of its Celery task."""
    queue: str
    """The start of its queues' names, and the name of the processes that serve them."""
    bots: int
    """How many bots one job runs."""
    may_need: str | None = None
    """What some of its jobs need besides their bots, such as the judge's language."""
    on_every_core: bool = False
    """Whether a worker has a process for each of its cores, instead of just one."""
    guest_of: str | None = None
    """The `queue` of the kind whose processes serve this one too. It then has none of its own."""
    is_portable: bool = False
    """Whether a keyed worker may take it. Its order then needs a line in `orders/errands.py`."""
    related: tuple[str, ...] = ()
    """Columns of other rows, to read with the job's own."""

    draw_up: "Callable[[Claim[J]], Order | None]"
    """Reads the order from the database. None if it has given the claim up instead."""
    carry_out: "Callable[[Order, Workshop, Observer], Outcome]"
    store: "Callable[[Claim[J], Outcome], None]"
    """Stores the outcome and settles the claim."""
    in_hand: Callable[[], QuerySet[J]]
    """The jobs that somebody is waiting for."""

    def queue_for(self, *bots: str) -> str:
        """Named after what its bots need, such as `games.c+make+python`. See `Version.needs`."""
        needs = sorted({need for bot in bots for need in bot.split("+")})
        return f"{self.queue}.{'+'.join(needs)}" if needs else self.queue

    def queues_served(self, bots: Collection[str]) -> list[str]:
        """By a worker that can run bots with each of these needs."""
        needs = list(combinations_with_replacement(bots, self.bots))
        if self.may_need and self.may_need in bots:
            needs += [(*needed, self.may_need) for needed in needs]
        return [self.queue_for(*needed) for needed in needs]


def needs_of(queue: str) -> tuple[str, ...]:
    return tuple(filter(None, queue.partition(".")[2].split("+")))


_by_model: dict[type[Job], JobKind[Any, Any, Any]] = {}
KINDS = _by_model.values()
"""Filled when Django starts, so that the code of a kind can ask the registry too."""


def register(kind: JobKind[J, Order, Outcome]) -> None:
    _by_model[kind.model] = kind


def kind_of(model: type[J]) -> JobKind[J, Any, Any]:
    return _by_model[model]
