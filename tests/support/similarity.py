"""Handing in real sources, and a worker's part in comparing them."""

import random

from aloka_tournaments.bots import stored_sources
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.jobs.running import run_job
from aloka_tournaments.models import SimilarityReport, Version
from benchmarks.coursework.disguises import disguised
from benchmarks.coursework.writing import write_bot
from tests.support.archives import zip_of
from tests.support.assignments import hand_in


def own_work(seed, language="python"):
    return write_bot(random.Random(seed), language).files()


def copy_of(seed, language="python"):
    return disguised(write_bot(random.Random(seed), language), random.Random(0)).files()


def hand_in_files(course, assignment, user, files):
    version = course.version(user, f"bot-of-{user.pk}")
    content = zip_of(files)
    digest = stored_sources.store_source(content)
    Version.objects.filter(pk=version.pk).update(digest=digest, filename="bot.zip")
    version.refresh_from_db()
    return hand_in(assignment, user, version)


def take_a_turn():
    """Says whether there was one to take."""
    report = SimilarityReport.objects.filter(state="queued").first()
    if report:
        run_job(kind_of(SimilarityReport), report.pk, report.token)
    return report is not None


def finish_reports():
    while take_a_turn():
        pass
