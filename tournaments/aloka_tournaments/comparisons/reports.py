"""Asking for a similarity report, and reading it."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.comparisons.works import Work
from aloka_tournaments.jobs import queues, workers
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.models import Job, SimilarityReport, SourceFingerprint
from aloka_tournaments.similarity.fingerprints import METHOD

_READ_AGAIN_AFTER = timedelta(minutes=5)


class AlikePair(NamedTuple):
    rank: int
    first: Work
    second: Work
    score: float

    @property
    def keys(self) -> tuple[int, int]:
        return self.first.key, self.second.key


def current_report(works: Sequence[Work], **subject: Model) -> SimilarityReport:
    """That of `assignment=` or `tournament=`. It is made again if it compared other `works`."""
    wanted = sorted((work.version.pk, sorted(work.authors), bool(work.origin)) for work in works)
    signature = hashlib.sha256(json.dumps([METHOD, wanted]).encode()).hexdigest()
    queue = kind_of(SimilarityReport).queue
    report, _is_new = SimilarityReport.objects.get_or_create(defaults={"queue": queue}, **subject)
    if report.signature != signature or _may_read_more(report):
        with transaction.atomic():
            row = SimilarityReport.objects.filter(pk=report.pk)
            # This locks the row. A job that has begun notices the change when it stores.
            row.update(wanted=wanted, signature=signature)
            row.filter(state=Job.State.DONE).update(state=Job.State.WAITING)
            ids = [work.version.pk for work in works]
            SourceFingerprint.objects.filter(version__in=ids, remark="unreadable").delete()
            queues.enqueue(report)
        report.refresh_from_db()
    return report


def _may_read_more(report: SimilarityReport) -> bool:
    """The storage may only have been down for a while."""
    if report.state != Job.State.DONE or report.made_at is None:
        return False
    is_old = report.made_at < timezone.now() - _READ_AGAIN_AFTER
    return is_old and any(remark == "unreadable" for _pk, remark in report.remarks)


def pairs_of(report: SimilarityReport, works: Iterable[Work]) -> list[AlikePair]:
    """Only among `works`, so that what was erased or replaced is gone at once."""
    by_id = {work.version.pk: work for work in works}
    own = {pk for pk, work in by_id.items() if not work.origin}
    kept = [pair for pair in report.pairs if pair[0] in own and pair[1] in by_id]
    return [
        AlikePair(rank, by_id[first], by_id[second], score)
        for rank, (first, second, score) in enumerate(kept, 1)
    ]


def remarks_of(report: SimilarityReport, works: Iterable[Work]) -> list[tuple[Work, str]]:
    """The works that were not compared whole, and why."""
    remarks = dict(report.remarks)
    own = (work for work in works if not work.origin)
    return [(work, remarks[work.version.pk]) for work in own if work.version.pk in remarks]


def hold_up(report: SimilarityReport) -> str:
    """Why it is not being made, if it should be and is not."""
    if report.state == Job.State.STALLED:
        return _("A fault of the site has stopped the comparison. It will be tried again.")
    if report.state != Job.State.DONE and not workers.capacity().slots:
        return _("No worker is running. The comparison will begin when one starts.")
    return ""
