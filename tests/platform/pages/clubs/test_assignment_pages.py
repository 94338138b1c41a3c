import csv
import io
import zipfile
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from python_calamine import CalamineWorkbook

from aloka.templatetags.markdown_text import markdown
from aloka_tournaments.bots import deleting
from aloka_tournaments.clubs import members
from aloka_tournaments.clubs.assignments.terms import CheckTerms
from aloka_tournaments.models import Analysis, Game, Submission, Version
from tests.support.assignments import (
    grade_of,
    hand_in,
    play_checks,
    set_assignment,
    student_loses,
    wait,
)
from tests.support.people import client_of

FORM = {
    "name": "Search",
    "ruleset": "awale",
    "time_control": "0,1 s",
    "deadline": "2999-05-21T18:00",
    "time_zone": "Africa/Kampala",
    "opponent": ["house:random", "house:level-2"],
    "games": ["10", "40"],
    "pass_mark": ["62,5 %", "60"],
    "points": ["2,5", "5"],
    "check": ["", ""],
}


@pytest.fixture
def teacher(course):
    return client_of(course.teacher)


@pytest.fixture
def student(course):
    return client_of(course.student)


def test_markdown_keeps_html_as_text_and_makes_no_link_to_a_script():
    html = markdown(
        "# Title\n<script>x</script> [a](javascript:alert(1)) [b](https://b.example)\n\n|n|\n|-:|\n|1|"
    )

    assert "<h3>Title</h3>" in html
    assert "&lt;script&gt;" in html
    assert html.count("<a ") == html.count('<a href="https://b.example">') == 1
    assert '<td class="align-right">' in html


def test_the_form_makes_a_hidden_assignment_and_saving_it_untouched_changes_nothing(
    course, teacher, student
):
    new = f"/clubs/{course.club.pk}/assignments/new/"
    refused = teacher.post(new, FORM | {"games": ["10", "41"]}).text
    assert "Check 2: Games are played in pairs" in refused
    assert 'value="62,5 %"' in refused

    address = teacher.post(new, FORM).url

    assignment = course.club.assignments.get()
    assert assignment.deadline == datetime(2999, 5, 21, 15, tzinfo=UTC)
    checks = list(assignment.checks.values_list("pk", "opponent", "games", "pass_mark", "points"))
    assert [check[2:] for check in checks] == [(10, 0.625, 2.5), (40, 0.6, 5)]
    assert student.get(address).status_code == 404
    rows = teacher.get(f"{address}edit/", headers={"Accept-Language": "fr"}).context["form"].rows
    shown = {name: [getattr(row, name) for row in rows] for name in vars(rows[0])}
    assert teacher.post(f"{address}edit/", FORM | shown | {"is_published": "on"}).url == address
    assert (
        list(assignment.checks.values_list("pk", "opponent", "games", "pass_mark", "points"))
        == checks
    )
    assert "Score 62.5% in 10 games against <bdi>house:random" in student.get(address).text


def test_the_form_says_how_often_a_check_misjudges(course, teacher):
    odds = f"/clubs/{course.club.pk}/assignments/odds/"

    text = teacher.get(odds, {"games": "40", "pass_mark": "60"}).text

    assert "true score is 70% would fail 6.3% of the time" in text
    assert "true score is 50% would pass 13.4% of the time" in text
    assert "at most 1000 games" in teacher.get(odds, {"games": "99998", "pass_mark": "60"}).text


def test_a_student_is_told_first_hands_in_and_sees_the_lost_games(course, cast, teacher, student):
    address = set_assignment(course).get_absolute_url()
    assert "staff will read the source" in student.get(address).text

    page = student.post(f"{address}hand-in/", {"version": course.ant.pk}).url
    seen = {"seen": student.get(page).context["shown"]}
    assert student.get(page, seen, headers={"HX-Request": "true"}).status_code == 204
    play_checks(cast, student_loses)

    text = student.get(page, seen, headers={"HX-Request": "true"}).text
    assert "It scored 0 in 2 games. The check needs 1." in text
    assert all(game.get_absolute_url() in text for game in Game.objects.all())
    assert Analysis.objects.count() == 2
    game = Game.objects.first()
    replay = student.get(game.get_absolute_url()).text
    assert page in replay
    assert "Only its team and the staff see the logs" in replay
    assert page in student.get(game.match.get_absolute_url()).text
    (line,) = teacher.get(course.club.get_absolute_url()).context["lines"]
    assert list(map(str, line.not_submitted)) == ["classmate"]
    assert list(map(str, line.not_passed)) == ["student", "teammate"]


def test_a_file_or_a_draft_is_handed_in_at_once_and_nothing_is_uploaded_too_late(course, student):
    assignment = set_assignment(course)

    def upload():
        file = SimpleUploadedFile("bot.py", b"print(1)\n")
        return student.post(f"{assignment.get_absolute_url()}hand-in/", {"name": "a", "file": file})

    assert upload().url == Submission.objects.get().get_absolute_url()
    start = {"start": "python", "ruleset": "awale"}
    draft, query = student.post(f"/editor/?assignment={assignment.pk}", start).url.split("?")
    assert f'<option value="{assignment.pk}" selected>Beat' in student.get(f"{draft}?{query}").text
    fields = {"name": "b", "role": "active", "assignment": assignment.pk}
    follow = student.post(f"{draft}submit/", fields).json()["address"]
    submission = grade_of(assignment, course.teammate).work.submission
    assert (submission.version.bot.name, submission.version.bot.club) == ("b", course.club)
    assert submission.get_absolute_url() in student.get(follow).json()["html"]

    wait(assignment)
    versions = Version.objects.count()
    assert "The deadline has passed" in upload().text
    assert student.post(f"{draft}submit/", fields).status_code == 400
    assert Version.objects.count() == versions


def test_the_editor_says_when_a_version_is_not_handed_in(course, student):
    draft = student.post("/editor/", {"start": "python", "ruleset": "awale"}).url
    fields = {"name": "b", "role": "active", "club": course.club.pk}
    follow = student.post(f"{draft}submit/", fields).json()["address"]
    Version.objects.filter(bot__name="b").update(status=Version.Status.READY)

    def news():
        return student.get(follow).json()["html"]

    assert "not handed in" not in news()
    assignment = set_assignment(course)
    assert assignment.get_absolute_url() in news().split("not handed in")[1]
    hand_in(assignment, course.student, Version.objects.get(bot__name="b"))
    assert "not handed in" not in news()


def test_the_pages_say_that_grades_wait_for_late_work(course, teacher, student):
    deadline = datetime(2999, 5, 21, 18, tzinfo=UTC)
    lenient = set_assignment(course, deadline=deadline, late_days=2).get_absolute_url()
    strict = set_assignment(course, name="Strict", deadline=deadline).get_absolute_url()
    person = f"grades/{course.member(course.student).pk}/"

    for reader, page in ((student, ""), (teacher, "grades/"), (teacher, person)):
        sentence = reader.get(lenient + page).text.split("No grade is played before")[1]
        assert "23 May 2999, 18:00" in sentence.split("late work ends")[0]
        assert "No grade is played before" not in reader.get(strict + page).text


def test_staff_extend_change_and_settle_and_the_student_reads_why(course, teacher, student):
    rival = course.version(course.teacher, "reference")
    assignment = set_assignment(course, checks=[CheckTerms(rival.pk, 2, 0.5, 5)])
    address, submission = (
        assignment.get_absolute_url(),
        hand_in(assignment, course.student, course.ant),
    )
    deleting.delete_bot(rival.bot)
    assert "The opponent cannot play" in teacher.get(f"{address}grades/").text
    person = f"{address}grades/{course.member(course.teammate).pk}/"

    verdict = {"verdict": "passed", "reason": "<b>Our</b> fault"}
    teacher.post(f"{address}held/{submission.results.get().pk}/", verdict)
    assert grade_of(assignment, course.student).points == 5
    change = {"do": "change", "points": "4,5", "reason": "Unreadable", "whole_team": "on"}
    assert "Points are a number" in teacher.post(person, change | {"points": "many"}).text
    teacher.post(person, change)
    teacher.post(person, {"do": "extend", "deadline": "2999-01-31T10:00"})

    text = student.get(address).text
    assert "The staff set the grade to 4.5." in text
    assert "Unreadable" in text
    assert "31 Jan 2999, 10:00" in text
    assert "&lt;b&gt;Our&lt;/b&gt; fault" in student.get(submission.get_absolute_url()).text
    assert grade_of(assignment, course.classmate).changes == []


def test_grades_download_with_a_row_for_each_student_and_text_that_stays_text(
    course, cast, teacher
):
    assignment = set_assignment(course, name="=A1", checks=[CheckTerms("greedy", 2, 0.5, "2,5")])
    members.edit_member(course.member(course.student), name="=HYPERLINK(1)", student_id="0042")
    members.edit_member(course.member(course.teammate), name="Zoé", student_id="1E5")
    course.club.members.create(name="Never Came", student_id="007")
    hand_in(assignment, course.student, course.ant)
    wait(assignment)
    play_checks(cast)
    french = {"headers": {"Accept-Language": "fr"}}

    text = teacher.get(f"{assignment.get_absolute_url()}grades.csv", **french).content
    rows = list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))
    assert [(row["student_id"], row["name"], row["points"]) for row in rows] == [
        ("", "", "0.00"),  # First, or Moodle would give this grade to the student above.
        ("0042", "'=HYPERLINK(1)", "2.50"),
        ("007", "Never Came", "0.00"),
        ("1E5", "Zoé", "2.50"),
    ]
    for owner, column in ((assignment, "points"), (course.club, "1. =A1")):
        file = io.BytesIO(teacher.get(f"{owner.get_absolute_url()}grades.xlsx").content)
        assert b"<f>" not in zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml")
        file.seek(0)
        header, *cells = (
            CalamineWorkbook.from_filelike(file)
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
        assert [(*row[:2], row[header.index(column)]) for row in cells[1:]] == [
            ("0042", "=HYPERLINK(1)", 2.5),
            ("007", "Never Came", 0),
            ("1E5", "Zoé", 2.5),
        ]
