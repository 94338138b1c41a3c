"""What becomes of a key's work when it is voided."""

import json

import pytest

from aloka.cli.site import worker_key_text
from aloka_tournaments.analysis.requests import request_analysis
from aloka_tournaments.jobs import sweep
from aloka_tournaments.keyed.protocol import encode
from aloka_tournaments.keyed.voiding import Voiding
from aloka_tournaments.ladder import refitting
from aloka_tournaments.models import Analysis, Game, Match, Rating, Scale, Tally
from aloka_tournaments.orders.building import BuildOutcome
from tests.support import assignments
from tests.support.challenges import challenge_active, queued


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ALOKA_DATA", str(tmp_path))


def void(holder, since=None):
    sweep.sweep()
    done = Voiding(holder.key, since)
    done.run()
    sweep.sweep()
    refitting.refit("awale")
    return done


def tallied():
    return sum(map(sum, Tally.objects.values_list("south_wins", "draws", "north_wins", "repeats")))


@pytest.mark.parametrize("hidden", [False, True])
def test_a_running_round_robin_plays_again_from_the_keys_first_pair(cast, lab, rival, hidden):
    event = cast.tournament(3, games_per_match=6, hidden=hidden)
    match = event.matches.filter(state="queued").first()
    for holder in (rival, lab, rival):
        holder.play(match)
    first_pair = list(match.games.filter(number__lte=2).values_list("pk", flat=True))

    done = void(lab)
    match.refresh_from_db()
    assert (match.state, match.pairs_played, match.winner) == ("queued", 1, None)
    assert match.first_points + match.second_points == 2
    assert list(Game.objects.values_list("pk", flat=True)) == first_pair
    saved = [json.loads(line) for line in done.archive.read_text().splitlines()]
    assert len(saved) == done.removed == 4 and all(game["moves"] for game in saved)

    cast.play(event)
    shown = 0 if hidden else 18
    assert (event.games_played, event.matches_played) == (shown, shown // 6)
    assert (Game.objects.count(), tallied()) == (18, shown)
    assert sum(Scale.objects.values_list("games", flat=True)) == shown


def test_a_finished_tournament_stands_but_its_games_are_void_and_unrated(cast, lab, match, client):
    lab.play(match, pairs=2)
    sweep.sweep()
    refitting.refit("awale")
    assert Rating.objects.count() == 2
    assert "in Spring Cup: 4" in worker_key_text.work_of(lab.key, None)

    done = void(lab)
    assert (done.marked, done.standing, done.removed) == (4, [match], 0)
    assert Match.objects.get(pk=match.pk).tournament.status == "finished"
    assert not Rating.objects.exists() and tallied() == 0
    assert f"/matches/{match.pk}/" in worker_key_text.voided(done)
    assert (
        f"rest on games that are void: /matches/{match.pk}/."
        in match.tournament.faults.get().message
    )
    for page in (match, match.games.first()):
        assert ">Void<" in client.get(page.get_absolute_url()).text
    assert worker_key_text.all_keys().splitlines()[1].split()[:2] == ["lab", "revoked"]
    assert void(lab).marked == 0


def test_a_knockout_match_that_has_decided_who_goes_on_stands(cast, lab):
    event = cast.tournament(4, format="single-elimination", games_per_match=2)
    match = event.matches.first()
    while Match.objects.get(pk=match.pk).state != "done":
        lab.play(match)

    assert void(lab).standing == [match]
    assert cast.play(event).status == "finished"


def test_only_games_since_a_date_are_voided(lab, match):
    lab.play(match)
    lab.play(match)

    assert void(lab, Game.objects.get(number=3).played_at).marked == 2
    assert tallied() == 2


def test_an_unfinished_challenge_starts_again(cast, lab):
    match = challenge_active(cast, 20, sprt=None)
    lab.play(queued(match)[0])
    assert match.games.count() == 2

    assert void(lab).again["challenges"] == 1
    cast.play()
    match.refresh_from_db()
    assert (match.state, match.first_points + match.second_points) == ("done", 20)
    assert match.games.filter(worker_key=None).count() == match.games.count() == 20


def test_a_grade_is_played_again(cast, course, lab):
    assignment = assignments.set_assignment(course)
    submission = assignments.hand_in(assignment, course.student, course.ant)
    assignments.wait(assignment)
    sweep.sweep()
    graded = submission.results.get(is_final=True).match
    lab.play(graded)
    assert not assignments.grade_of(assignment, course.student).is_provisional

    done = void(lab)
    assert (done.again["checks"], done.standing) == (1, [])
    assert assignments.grade_of(assignment, course.student).is_provisional
    assert submission.results.get(is_final=True).match.seed == graded.seed
    assignments.play_checks(cast)
    assert assignments.grade_of(assignment, course.student).points == 5


def test_a_failed_build_and_an_analysis_are_done_again(cast, lab):
    cast.play(cast.tournament(2))
    request_analysis(Game.objects.first(), None)
    Analysis.objects.update(state="done", answer={}, worker_key=lab.key)
    version = cast.upload()
    lab.deliver(lab.take(version).token, encode(BuildOutcome(False, "A lie.")))

    assert +void(lab).again == {"builds": 1, "analyses": 1}
    assert cast.build(version).status == "ready" and version.worker_key is None
    assert Analysis.objects.get().answer is None
