import io
import json
import zipfile

import pytest
from bs4 import BeautifulSoup
from django.core.files.storage import default_storage

from aloka.pages.similarity import highlighting, listing
from aloka_tournaments.bots import stored_sources
from aloka_tournaments.bots.deleting import close_account
from aloka_tournaments.clubs import erasing, members
from aloka_tournaments.models import Club
from tests.support.assignments import set_assignment
from tests.support.clubs import Course
from tests.support.people import client_of
from tests.support.similarity import copy_of, finish_reports, hand_in_files, own_work


@pytest.fixture
def assignment(course):
    return set_assignment(course)


@pytest.fixture
def teacher(course):
    return client_of(course.teacher)


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser", preserve_whitespace_tags={"td"})


def pairs(client, assignment):
    path = f"/api/v1/assignments/{assignment.pk}/similarity"
    client.get(path)
    finish_reports()
    return [pair for pair in client.get(path).json()["items"] if pair["score"] > 0.5]


def first_pair_page(client, assignment):
    report = soup(client.get(f"/assignments/{assignment.pk}/similarity/"))
    return client.get(report.select_one(".alike-pairs a")["href"])


def test_a_source_is_coloured_and_stays_text(course, assignment, teacher):
    notebook = {"cells": [{"cell_type": "code", "source": ["import this"]}]}
    files = {
        "main.py": 'if 1:\r\n    print("</td><script>\u202e")\r\n',
        "<b>.bin": b"\x00\x01\x02\xff\xfe",
        "try.ipynb": json.dumps(notebook),
    }
    submission = hand_in_files(course, assignment, course.student, files)
    page = soup(teacher.get(f"/submissions/{submission.pk}/source/"))
    lines = [cell.text for cell in page.select(".code td:last-child")]
    assert lines == ["if 1:", '    print("</td><script>\\u202e")', "import this"]
    assert [each.text for each in page.select(".code .keyword")] == ["if", "import"]
    binary = page.select(".source-file")[-1]
    assert (binary.h3.text, binary.p.text.strip()) == ("<b>.bin", "This file is not text.")


def test_what_is_not_coloured_in_time_is_plain(monkeypatch):
    monkeypatch.setattr(highlighting, "MOST_SECONDS", 0.001)
    assert highlighting.highlight([("a.c", ["int <b>", ""])]) == [["int &lt;b&gt;", ""]]


def test_every_language_is_coloured():
    names = ["a.c", "a.cpp", "a.h", "a.cs", "a.go", "a.java", "a.js", "a.py", "a.rs", "a.ts"]
    found = highlighting.highlight([(name, ["return 1"]) for name in names])
    assert [name for name, html in zip(names, found, strict=True) if "keyword" in html[0]] == names


def test_a_file_with_no_room_has_a_page_of_its_own():
    files = {"a.txt": b"a\n" * 4000, "b.txt": b"b\n" * 4000, "c.txt": b"c" * 600_000}
    assert [file.remark for file in listing.listing(files).files] == ["", "no-room", "large"]
    assert [len(file.lines) for file in listing.listing(files, "b.txt").files] == [4000]


def test_the_download_has_a_safe_folder_for_each_team(course, assignment, teacher):
    hand_in_files(course, assignment, course.student, {"main.py": "old = 1"})
    ants = hand_in_files(course, assignment, course.student, {"main.py": "a = 1", "x:y": b"\0"})
    alone = course.join("zoe", name="../Zoé/..")
    zoe = hand_in_files(course, assignment, alone, {"main.py": "z = 1"})
    path = f"/assignments/{assignment.pk}/sources.zip"
    with zipfile.ZipFile(io.BytesIO(teacher.get(path).getvalue())) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            f"ants-{ants.version_id}/main.py": b"a = 1",
            f"ants-{ants.version_id}/x_y": b"\0",
            f"zoé-{zoe.version_id}/main.py": b"z = 1",
        }

    close_account(alone.pk)
    with zipfile.ZipFile(io.BytesIO(teacher.get(path).getvalue())) as archive:
        assert len(archive.namelist()) == 2
    assert teacher.get(f"/submissions/{zoe.pk}/source/").status_code == 404
    default_storage.delete(stored_sources.path_of(ants.version.digest))
    assert teacher.get(f"/submissions/{ants.pk}/source/").status_code == 503


def test_a_client_that_polls_gets_the_pairs(course, assignment, teacher):
    ants = hand_in_files(course, assignment, course.student, own_work(1))
    bees = hand_in_files(course, assignment, course.classmate, copy_of(1))
    path = f"/api/v1/assignments/{assignment.pk}/similarity"
    assert client_of(course.student).get(path).status_code == 404
    assert teacher.get(path).json() == {"status": "waiting", "detail": "", "items": [], "count": 0}
    assert "being compared" in teacher.get(f"/assignments/{assignment.pk}/similarity/").text
    finish_reports()
    answer = teacher.get(path).json()
    assert (answer["status"], answer["count"]) == ("done", 1)
    assert answer["items"][0]["versions"] == [ants.version_id, bees.version_id]
    assert teacher.get(path, {"offset": 1}).json()["items"] == []

    left, right = soup(first_pair_page(teacher, assignment)).select(".passage .two-sides > div")[:2]
    marked = [cell.text for cell in left.select(".alike td:last-child")]
    assert len(marked) > 10
    assert "\n".join(marked) in own_work(1)["main.py"].decode()
    assert right.select(".alike")
    link, _, line = right.a["href"].partition("#")
    assert soup(teacher.get(link)).find(id=line).text == right.select_one(".alike").text


def test_an_earlier_year_is_compared_but_shown_only_to_its_own_staff(
    cast, course, assignment, teacher
):
    first, second = Course(cast, "Year One", prefix="1-"), Course(cast, "Year Two", prefix="2-")
    Club.objects.filter(pk=second.club.pk).update(copied_from=first.club)
    Club.objects.filter(pk=course.club.pk).update(copied_from=second.club)
    secret = {"hidden.py": own_work(1)["main.py"].replace(b"judge", b"telltale")}
    old = hand_in_files(first, set_assignment(first), first.join("elder", "Owls"), secret)
    new = hand_in_files(course, assignment, course.classmate, copy_of(1))

    [pair] = pairs(teacher, assignment)
    assert (pair["versions"], pair["names"][1]) == ([new.version_id, None], "Another class")
    page = first_pair_page(teacher, assignment)
    assert soup(page).select(".alike")
    assert [
        word for word in ("telltale", "hidden.py", "Owls", "Year One") if word in page.text
    ] == []
    by_id = f"/assignments/{assignment.pk}/similarity/{new.version_id}/{old.version_id}/"
    assert teacher.get(by_id).status_code == 404
    assert teacher.get(f"/submissions/{old.pk}/source/").status_code == 404

    members.add_member(first.club, course.teacher.pk)
    first.club.members.filter(user=course.teacher).update(is_staff=True)
    assert pairs(teacher, assignment)[0]["versions"] == [new.version_id, old.version_id]
    text = teacher.get(by_id).text
    assert all(word in text for word in ("telltale", "hidden.py", "Owls", "Year One"))

    erasing.erase(first.club)
    assert teacher.get(by_id).status_code == 404
    assert pairs(teacher, assignment) == []
