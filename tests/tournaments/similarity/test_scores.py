import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aloka_sandbox.starters import STARTER_LANGUAGES, starter_files
from aloka_tournaments.champion.uploads import SOURCE
from aloka_tournaments.similarity import code_files, ranking
from aloka_tournaments.similarity.fingerprints import fingerprint, given_hashes, unpack
from aloka_tournaments.similarity.passages import Place, common_lines, passages
from aloka_tournaments.similarity.programs import Program
from aloka_tournaments.similarity.ranking import rank
from aloka_tournaments.similarity.tokens import tokens_of
from benchmarks.coursework import disguises
from benchmarks.coursework.classes import coursework
from benchmarks.coursework.writing import barely_changed_starter, write_bot
from tests.support.similarity import copy_of, own_work

SEARCH = (SOURCE / "search.c").read_bytes()


def scores(submissions, references=()):
    """By the places of the two, the most alike first."""
    programs = [
        Program(key, fingerprint(files).hashes, is_reference=key >= len(submissions))
        for key, files in enumerate([*submissions, *references])
    ]
    return {(first, second): score for first, second, score in rank(programs).pairs}


def others(count):
    return [own_work(100 + seed) for seed in range(count)]


@pytest.mark.parametrize("seed", [1, 2])
def test_five_disguised_copies_are_the_top_five(seed):
    work = coursework(30, seed)
    assert set(map(frozenset, list(scores(work.submissions))[:5])) == work.copies


@pytest.mark.parametrize("language", ["python", "c", "java"])
@pytest.mark.parametrize("name", ["renamed", "commented", "reformatted"])
def test_names_comments_and_layout_change_nothing(language, name):
    bot = write_bot(random.Random(1), language)
    changed = getattr(disguises, name)(bot, random.Random(2)).files()
    assert changed != bot.files()
    assert fingerprint(changed) == fingerprint(bot.files())


@pytest.mark.parametrize(
    ("path", "one", "other"),
    [
        ("a.py", 'def f(x: int) -> int:\n """Don\'t."""\n return x//2', "def g(y):\n return y//7"),
        ("a.rs", "fn f<'a>(x: &'a T) { g('\"', x) } // '", "fn h<'b>(y: &'b U) { k('z', y) }"),
        ("a.go", "s := `one\n// two` + t", 'u := "three" + v /* four */'),
        ("a.ts", "if (a === 'x y') { b++; }", 'if (c == "z") d +=\n'),
        ("a.cs", "using System;\nprivate static int[] t = {1, -2, 3};", "long[] u = {4};"),
    ],
)
def test_each_language_loses_its_texts_and_comments(path, one, other):
    assert tokens_of(path, one).codes == tokens_of(path, other).codes != b""


def test_it_matters_which_name_is_used_where():
    one, other = "a = a + b * a - b + c * c", "a = b + c * d - e + f * g"
    assert fingerprint({"a.py": one.encode()}) != fingerprint({"a.py": other.encode()})


def test_a_notebook_is_compared_by_its_code_cells():
    script = own_work(1)["main.py"].decode()
    cells = [{"cell_type": "markdown", "source": ["if a + b"]}]
    cells += [{"cell_type": "code", "source": part} for part in script.split("\n\n")]
    notebook = {"bot.ipynb": json.dumps({"cells": cells}).encode()}
    assert fingerprint(notebook) == fingerprint(own_work(1))


@pytest.mark.parametrize("language", STARTER_LANGUAGES)
def test_a_starter_counts_for_nothing(language):
    assert len(unpack(fingerprint(starter_files(language)).hashes)) > 100
    assert scores([starter_files(language)] * 2) == {}


def test_the_same_small_change_to_a_starter_scores_low():
    twins = [barely_changed_starter(random.Random(1), "python")] * 2
    found = scores([*twins, own_work(1), copy_of(1)])
    assert found[0, 1] < 0.4 < 0.6 < found[2, 3]


def test_code_that_most_of_the_class_has_counts_for_nothing():
    handout = {"search.c": SEARCH}
    with_it = scores([files | handout for files in others(20)])
    assert max(with_it.values()) == pytest.approx(max(scores(others(20)).values()), abs=0.02)


@pytest.mark.parametrize(("copies", "honest"), [(3, 1), (10, 20)])
def test_a_ring_of_copies_does_not_hide_itself(copies, honest):
    bot = write_bot(random.Random(1), "python")
    ring = [disguises.disguised(bot, random.Random(seed)).files() for seed in range(copies)]
    top = list(scores([*ring, *others(honest)]))[: copies * (copies - 1) // 2]
    assert {place for pair in top for place in pair} == set(range(copies))


def test_padding_does_not_hide_a_copy(monkeypatch):
    plain = scores([own_work(1), copy_of(1)])[0, 1]
    padded = copy_of(1) | {"a.c": SEARCH}
    assert scores([own_work(1), padded])[0, 1] >= plain
    both_padded = scores([own_work(1) | own_work(2, "java"), padded, *others(10)])
    assert next(iter(both_padded)) == (0, 1)

    monkeypatch.setattr(code_files, "MOST_BYTES", 10_000)
    assert fingerprint(padded).remark == "partial"
    assert scores([own_work(1), padded])[0, 1] >= plain


def test_a_sample_of_too_much_code_gives_about_the_same_score(monkeypatch):
    submissions = [{"a.c": SEARCH}, {"b.c": SEARCH[:6000]} | own_work(1), *others(4)]
    whole = scores(submissions)[0, 1]
    monkeypatch.setattr(ranking, "_MOST_HASHES", 2000)
    assert 0 < abs(scores(submissions)[0, 1] - whole) < 0.1


def test_references_and_teammates_are_not_paired_among_themselves():
    assert scores([own_work(1)], [own_work(1)] * 2).keys() == {(0, 1), (0, 2)}
    hashes = fingerprint(own_work(1)).hashes
    programs = [Program(key, hashes, frozenset(who)) for key, who in enumerate(["ab", "bc", "d"])]
    assert {pair[:2] for pair in rank(programs).pairs} == {(0, 2), (1, 2)}


def test_a_passage_is_found_in_another_file_and_goes_on_past_an_added_line():
    lines = write_bot(random.Random(1), "python").functions[-2].split("\n")
    left = {"main.py": "\n".join(["# One", "# Two", *lines])}
    right = {"a.py": "x = 1", "b.py": "\n".join([*lines[:5], "    spare = 0", *lines[5:]])}
    assert passages(left, right, given_hashes()) == [
        (Place("main.py", 3, len(lines) + 2), Place("b.py", 1, len(lines) + 1))
    ]
    common = set(unpack(fingerprint({"a.py": left["main.py"].encode()}).hashes))
    assert passages(left, right, common) == []


def test_the_starters_own_lines_are_told_from_those_that_were_added():
    starter = starter_files("python")["main.py"].decode()
    added = "def trap(pits):\n    return sum(n % 12 for n in pits[::2] if 3 < n < 9) ** 2\n"
    length = starter.count("\n")

    lines = common_lines("main.py", starter + added, given_hashes())

    assert lines >= set(range(11, length + 1)) and not lines & {length + 1, length + 2}


def test_a_file_that_was_copied_whole_is_one_passage():
    champion = {path.name: path.read_text() for path in SOURCE.glob("*.c")}
    [(left, right)] = passages({"mine.c": champion["search.c"]}, champion, given_hashes())
    assert right == left._replace(path="search.c")
    assert left.last - left.first > 250


@given(st.text("\"'`\\/*#\n a1=(:->", max_size=200), st.sampled_from(["a.py", "a.c", "a.rs"]))
def test_any_text_can_be_compared(text, path):
    for left, right in passages({path: text * 3}, {path: text * 2}, set()):
        assert 1 <= left.first <= left.last <= 3 * text.count("\n") + 1
        assert 1 <= right.first <= right.last <= 2 * text.count("\n") + 1
