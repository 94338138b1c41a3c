import pytest

from aloka.accounts.api_tokens import issue_token
from tests.support.assignments import play_checks, student_loses, wait

CHECK = {"opponent": "House:Level 3", "games": 2, "pass_mark": 0.5, "points": 2.5}


@pytest.fixture
def call(client):
    def send(user, route, **body):
        headers = {"Authorization": f"Bearer {issue_token(user, 'test')}"}
        if not body:
            return client.get(f"/api/v1/{route}", headers=headers)
        return client.post(f"/api/v1/{route}", body, "application/json", headers=headers)

    return send


def terms(course, **changes):
    usual = {"name": "One", "ruleset": "Awalé", "deadline": "2999-05-21T18:00Z", "checks": [CHECK]}
    return usual | {"club": course.club.pk} | changes


def test_an_assignment_from_its_making_to_its_grades(course, cast, call):
    course.club.members.create(name="Never Came", student_id="007")
    made = call(course.teacher, "assignments", **terms(course))
    assert (made.status_code, made.json()["checks"][0]["opponent_name"]) == (201, "house:level-3")
    route = f"assignments/{made.json()['id']}"

    assert call(course.classmate, f"{route}/submissions", version=course.ant.pk).status_code == 403
    sent = call(course.student, f"{route}/submissions", version=course.ant.pk).json()
    assert (sent["status"], sent["points"], sent["provisional"]) == ("grading", 0, True)
    play_checks(cast)
    found = call(course.teammate, f"submissions/{sent['id']}").json()
    assert (found["status"], found["points"], found["provisional"]) == ("graded", 2.5, True)
    assert found["checks"][0].items() >= {"score": 2, "games_played": 2, "passed": True}.items()
    assert call(course.classmate, f"submissions/{sent['id']}").status_code == 404
    assert call(course.student, f"{route}/grades").status_code == 404

    assignment = course.club.assignments.get()
    wait(assignment, assignment.deadline - assignment.created_at)
    play_checks(cast, student_loses)
    grades = call(course.teacher, f"{route}/grades").json()
    keys = ("user", "student_id", "team", "version", "points", "late", "provisional")
    assert [tuple(grade[key] for key in keys) for grade in grades["items"]] == [
        ("classmate", "", "Bees", None, 0, False, False),
        (None, "007", None, None, 0, False, False),
        ("student", "", "Ants", course.ant.pk, 0, False, False),
        ("teammate", "", "Ants", course.ant.pk, 0, False, False),
    ]


def test_bad_terms_are_refused_with_their_cause(course, cast, call):
    secret = type(course)(cast, "Other", prefix="x-").ant
    bad_checks = {
        "Check 2: There is no house bot": {"opponent": "house:level-9"},
        "no working version": {"opponent": secret.pk},
        "another ruleset": {"opponent": cast.version(ruleset="mweso").pk},
        "must be even": {"games": 3},
        "from 0 to 1": {"pass_mark": 60},
        "Points are a number": {"points": -1},
    }
    bad = {cause: {"checks": [CHECK, CHECK | change]} for cause, change in bad_checks.items()} | {
        "1 to 10 checks": {"checks": []},
        "already passed": {"deadline": "2001-01-01T00:00Z"},
        "penalty is a percentage": {"late_penalty": 101},
    }
    for cause, change in bad.items():
        answer = call(course.teacher, "assignments", **terms(course, **change))
        assert answer.status_code == 400, cause
        assert cause in answer.json()["detail"]
    assert call(course.student, "assignments", **terms(course)).status_code == 403
    assert not course.club.assignments.exists()
