import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aloka.pages.bots import differences
from aloka.pages.bots.differences import Row, compare


def text(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def change(old, new):
    [only] = compare({"a.txt": old}, {"a.txt": new}).files
    return only


def patched(old, rows):
    lines = list(old)
    for row in reversed(rows):
        if row.kind == "removed":
            assert lines.pop(row.old - 1) == row.text
    for row in rows:
        if row.kind == "added":
            lines.insert(row.new - 1, row.text)
    return lines


LINES = st.lists(st.sampled_from(["", "a", "b", " c", "é"]), max_size=30)


@settings(max_examples=60)
@given(LINES, LINES)
def test_the_rows_turn_the_old_file_into_the_new(old, new):
    files = compare({"a": text(old)}, {"a": text(new)}).files
    assert patched(old, files[0].rows if files else []) == new


def test_a_change_comes_with_three_lines_on_each_side():
    new = ["two" if line == 2 else line for line in range(1, 21)][:-1]
    found = change(text(range(1, 21)), text(new))

    assert (found.added, found.removed) == (1, 2)
    assert found.rows[1:3] == [Row("removed", 2, None, "2"), Row("added", None, 2, "two")]
    assert [row.old for row in found.rows[3:]] == [3, 4, 5, None, 17, 18, 19, 20]


@pytest.mark.parametrize(
    "saved",
    [
        "café\r\nthé\r\n".encode(),
        "café\rthé\r".encode(),
        "café\nthé".encode(),
        *("café\r\nthé\r\n".encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")),
    ],
)
def test_the_way_that_a_file_was_saved_changes_no_line(saved):
    found = change("café\nthé\n".encode(), saved)
    assert (found.rows, found.remark) == ([], "same-text")


def test_added_removed_binary_and_large_files_are_told_apart():
    old = {"same": b"1", "gone.c": b"x\n", "net": b"\x93NUMPY\x01\0", "book": b"1"}
    new = {"same": b"1", "new.h": b"y\n", "net": b"\x93NUMPY\x02\0", "book": b"1" * 600_000}
    found = compare(old, new | {"lines": b"\n" * 20_001})

    assert [(each.path, each.kind, each.remark, len(each.rows)) for each in found.files] == [
        ("book", "changed", "large", 0),
        ("net", "changed", "binary", 0),
        ("gone.c", "removed", "", 1),
        ("lines", "added", "large", 0),
        ("new.h", "added", "", 1),
    ]
    assert found.unchanged == 1


def test_a_file_sent_again_under_another_name_is_compared_with_itself():
    [found] = compare({"bot.py": text("abc")}, {"bot (2).py": text("abd")}).files
    assert (found.old_path, found.path, found.added, found.removed) == (
        "bot.py",
        "bot (2).py",
        1,
        1,
    )


def test_one_change_in_a_table_of_repeated_lines_is_one_line():
    old = [number % 2 for number in range(1000)]
    found = change(text(old), text([*old[:500], 7, *old[501:]]))
    assert (found.added, found.removed) == (1, 1)


def test_what_would_hide_or_reorder_text_is_spelt_out_and_a_long_line_is_cut():
    rows = change(b"", text(["a\u202eb\x1b", "x" * 5000])).rows
    assert [row.text for row in rows] == ["a\\u202eb\\x1b", "x" * 400 + "…"]


def test_past_its_budget_of_steps_the_difference_is_longer_but_true():
    old = [str(number) for number in range(1800)]
    new = [f"{line}!" if number % 2 else line for number, line in enumerate(old)]
    found = change(text(old), text(new))
    assert 900 < found.added == found.removed < 1800

    old, budget = old[:50], differences._Budget(steps=60)
    new = random.Random(1).sample(old, 50)
    assert patched(old, list(differences._Matcher(old, new, budget).rows())) == new


def test_a_large_addition_fills_the_page_only_after_the_edits():
    library = {f"a/{number}.h": text(range(100)) for number in range(300)}
    found = compare({"main.c": text(range(500))}, library | {"main.c": text(range(501))})

    assert (found.files[0].path, found.files[0].added, found.files[0].remark) == ("main.c", 1, "")
    assert sum(len(each.rows) for each in found.files) == differences.MOST_ROWS
    assert (len(found.files), found.unlisted) == (200, 101)
    assert any(each.remark == "no-room" for each in found.files)
