"""What the scheduler does all the time. It is safe to run from several places at once.

Each step and each tournament is contained, so that one bad row stops nothing else.
"""

from aloka_tournaments.analysis import dispatch as analyses
from aloka_tournaments.bots import build_queue
from aloka_tournaments.clubs.assignments import grading
from aloka_tournaments.editor import run_queue
from aloka_tournaments.events import hold_ups, next_matches, revealing, scoresheets, starting
from aloka_tournaments.events.ceremony import preparing
from aloka_tournaments.jobs import recovery, workers
from aloka_tournaments.jobs.faults import contained
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.ladder import counting, refitting
from aloka_tournaments.mail import jobs as mails
from aloka_tournaments.matches import dispatch

_COUNTING_SECONDS = 0.25


def sweep() -> None:
    capacity = workers.capacity()
    for pk in starting.stages_to_follow().values_list("pk", flat=True):
        with contained(f"filling of tournament {pk}", pk):
            starting.follow_previous(pk)
    for pk in starting.past_deadline().values_list("pk", flat=True):
        with contained(f"deadline of tournament {pk}", pk):
            starting.meet_deadline(pk)
    for pk in revealing.behind().values_list("pk", flat=True):
        with contained(f"reveal of tournament {pk}", pk):
            revealing.catch_up(pk)
    for pk in grading.due_assignments():
        with contained(f"grading of assignment {pk}"):
            grading.catch_up(pk)
    for kind in KINDS:
        with contained(f"recovery of {kind.name}"):
            recovery.recover(kind.model, capacity)
    for pk in next_matches.behind().values_list("pk", flat=True):
        with contained(f"dispatch of tournament {pk}", pk):
            next_matches.catch_up(pk, capacity)
    for scale in counting.scales_behind():
        with contained(f"counting of {scale}"):
            counting.catch_up(scale, _COUNTING_SECONDS)
    for tournament in scoresheets.under_way():
        with contained(f"scoresheet of tournament {tournament.pk}", tournament.pk):
            scoresheets.catch_up(tournament)
    hold_ups.announce_changes(capacity)
    # With no worker that has the database, the scheduler does these two itself.
    with contained("dispatch of mail"):
        mails.dispatch()
    for scale in refitting.due_scales():
        with contained(f"refit {scale}"):
            refitting.request_refit(scale)
    if not capacity.slots:
        return
    # Workers fill a window as they empty it. This is for those that changed with the workers.
    with contained("dispatch of builds"):
        build_queue.dispatch(capacity)
    with contained("dispatch of runs"):
        run_queue.dispatch(capacity)
    with contained("dispatch of challenges and ladders"):
        dispatch.dispatch_others(capacity)
    for tournament in preparing.unprepared():
        with contained(f"ceremony of tournament {tournament.pk}", tournament.pk):
            preparing.prepare(tournament)
    with contained("dispatch of analyses"):
        analyses.dispatch(capacity)
