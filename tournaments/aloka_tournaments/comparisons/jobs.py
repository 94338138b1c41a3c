"""The job of a similarity report. It goes back to the end of its queue after each turn."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from aloka_tournaments.bots.stored_sources import KEEPS_SOURCE, source_of
from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.leases import Claim, ClaimLostError
from aloka_tournaments.models import Job, SimilarityReport, SourceFingerprint, Version
from aloka_tournaments.orders.comparing_sources import (
    RankOrder,
    RankOutcome,
    ReadOrder,
    ReadOutcome,
)
from aloka_tournaments.similarity.fingerprints import METHOD
from aloka_tournaments.similarity.programs import Program

_KEPT = timedelta(days=30)
_MOST_IN_A_TURN = 500
_TRIES_OF_THE_STORAGE = 3


def draw_up(claim: Claim[SimilarityReport]) -> ReadOrder | RankOrder:
    report = claim.job
    versions, known = _with_source(report), _fingerprints(report)
    missing = versions.exclude(pk__in=known.values("version")).select_related("bot").defer("log")
    if unread := list(missing.order_by("pk")[:_MOST_IN_A_TURN]):
        sources = [(each.pk, source_of(each), each.has_passed) for each in unread]
        return ReadOrder(sources, skips_unreadable=report.attempts >= _TRIES_OF_THE_STORAGE)
    hashes = dict(known.values_list("version", "hashes"))
    programs = [
        Program(pk, bytes(hashes[pk]), frozenset(authors), is_reference)
        for pk, authors, is_reference in report.wanted
        if pk in hashes
    ]
    return RankOrder(report.signature, programs)


@transaction.atomic
def store(claim: Claim[SimilarityReport], outcome: ReadOutcome | RankOutcome) -> None:
    report = claim.row().select_for_update().first()
    if report is None:
        raise ClaimLostError
    if isinstance(outcome, ReadOutcome):
        _store_fingerprints(report, outcome)
        claim.settle(Job.State.WAITING)
    else:
        remarks = _fingerprints(report).exclude(remark="").values_list("version", "remark")
        claim.settle(
            Job.State.DONE if outcome.signature == report.signature else Job.State.WAITING,
            pairs=outcome.pairs,
            common=outcome.common,
            remarks=list(remarks),
            made_at=timezone.now(),
        )
    queues.enqueue(report)


def in_hand() -> QuerySet[SimilarityReport]:
    return SimilarityReport.objects.filter(state__in=Job.UNFINISHED)


def drop_old_fingerprints() -> None:
    """Also those of sources that have been erased."""
    rows = SourceFingerprint.objects.only("pk")
    rows.filter(made_at__lt=timezone.now() - _KEPT).delete()
    kept = Version.objects.filter(KEEPS_SOURCE, pk__in=rows.values("version"))
    rows.exclude(version__in=kept).delete()


def _with_source(report: SimilarityReport) -> QuerySet[Version]:
    kept = Version.objects.filter(KEEPS_SOURCE, pk__in=[each[0] for each in report.wanted])
    return Version.objects.filter(pk__in=kept)  # Once each, however often it was handed in.


def _fingerprints(report: SimilarityReport) -> QuerySet[SourceFingerprint]:
    return SourceFingerprint.objects.filter(method=METHOD, version__in=_with_source(report))


def _store_fingerprints(report: SimilarityReport, outcome: ReadOutcome) -> None:
    still_there = _with_source(report).values_list("pk", flat=True)
    SourceFingerprint.objects.bulk_create(
        [
            SourceFingerprint(version_id=pk, method=METHOD, **outcome.fingerprints[pk]._asdict())
            for pk in sorted(outcome.fingerprints.keys() & still_there)
        ],
        update_conflicts=True,
        unique_fields=["version"],
        update_fields=["method", "hashes", "remark", "made_at"],
    )
