"""One turn of a similarity report: take the fingerprints that are missing, or else rank them.

A turn is short, because rating updates wait for the same process.
"""

import time
from dataclasses import dataclass, field

from aloka_sandbox.errors import BuildError, SandboxFaultError, UploadRefusedError
from aloka_tournaments.arena.core_lending import borrow_core
from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.opening_sources import files_in
from aloka_tournaments.orders.workshop import BotSource, Workshop
from aloka_tournaments.similarity.fingerprints import Fingerprint, fingerprint
from aloka_tournaments.similarity.programs import Pair, Program

TURN_SECONDS = 2.0


@dataclass(frozen=True)
class ReadOrder:
    sources: list[tuple[int, BotSource, bool]]
    """Each with its version's id, and whether it has passed its trial."""
    skips_unreadable: bool
    """The storage has failed several times. One lost file must not hold up the whole report."""


@dataclass(frozen=True)
class RankOrder:
    signature: str
    programs: list[Program]


@dataclass(frozen=True)
class ReadOutcome:
    fingerprints: dict[int, Fingerprint] = field(default_factory=dict)


@dataclass(frozen=True)
class RankOutcome:
    signature: str
    pairs: list[Pair]
    common: bytes


def carry_out(
    order: ReadOrder | RankOrder, workshop: Workshop, observer: Observer
) -> ReadOutcome | RankOutcome:
    with borrow_core():
        if isinstance(order, ReadOrder):
            return _read(order, workshop, observer)
        # numpy and scipy would double the memory of the processes that never rank.
        from aloka_tournaments.similarity.ranking import rank

        return RankOutcome(order.signature, *rank(order.programs))


def _read(order: ReadOrder, workshop: Workshop, observer: Observer) -> ReadOutcome:
    outcome, end = ReadOutcome(), time.monotonic() + TURN_SECONDS
    for key, source, has_passed in order.sources:
        observer.check()
        try:
            files = files_in(source, workshop.upload_of(source).content, has_passed=has_passed)
            outcome.fingerprints[key] = fingerprint(files)
        except (UploadRefusedError, BuildError, SandboxFaultError) as error:
            if isinstance(error, SandboxFaultError) and not order.skips_unreadable:
                raise
            outcome.fingerprints[key] = Fingerprint(b"", "unreadable")
        if time.monotonic() >= end:
            break
    return outcome
