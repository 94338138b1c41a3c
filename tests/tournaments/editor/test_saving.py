import random

import pytest

from aloka_tournaments.editor import draft_files, drafts
from aloka_tournaments.editor.saving import Edit, original_of, save_edits
from aloka_tournaments.refusals import RefusedError


@pytest.fixture
def draft(cast):
    return drafts.start_draft(cast.owner.pk, "awale", "python", {"main.py": b"start"})


def texts(draft):
    return {file.path: file.text for file in draft.files.all()}


def history(draft, path="main.py"):
    return draft.files.get(path=path).history


def edit(text, base, tab, number=1, path="main.py"):
    return Edit(path, text, [*(each for each in base if each[0] != tab), (tab, number)])


def save(draft, *edits):
    return save_edits(draft, edits, draft.revision)


def test_an_edit_follows_its_tabs_last_one_though_the_answer_was_lost(draft):
    base = history(draft)
    assert save(draft, edit("one", base, "a", 1))
    save_edits(draft, [edit("two", base, "a", 2)], 0)
    assert texts(draft) == {"main.py": "two"}


def test_an_edit_that_comes_late_undoes_nothing(draft):
    late = edit("one", history(draft), "a")
    save(draft, edit("one and two", late.history, "b"))

    assert not save(draft, late)
    assert texts(draft) == {"main.py": "one and two"}


def test_two_tabs_that_change_one_file_keep_both_texts(draft):
    base = history(draft)
    save(draft, edit("from a", base, "a"))

    assert not save(draft, edit("from b", base, "b"), edit("from c", base, "c"))

    assert {original_of(path) for path in texts(draft)} == {None, "main.py"}
    assert texts(draft) == {
        "main.py": "from c",
        "main.py.copy-1.txt": "from a",
        "main.py.copy-2.txt": "from b",
    }


def test_the_same_text_or_another_file_is_no_conflict(draft):
    draft_files.add_file(draft, "other.py")
    base, other = history(draft), history(draft, "other.py")
    save(draft, edit("same", base, "a"))
    save(draft, edit("same", base, "b"), edit("more", other, "c", path="other.py"))
    assert texts(draft) == {"main.py": "same", "other.py": "more"}


def test_text_for_a_file_that_another_tab_renamed_is_kept(draft):
    base = history(draft)
    draft_files.rename_file(draft, "main.py", "bot.py")
    save(draft, edit("typed meanwhile", base, "a"))
    assert texts(draft) == {"bot.py": "start", "main.py": "typed meanwhile"}


def test_no_word_is_lost_however_tabs_type_save_and_catch_up(draft):
    chance, typed, travelling = random.Random(1), set(), []
    tabs = dict.fromkeys("abc", Edit("main.py", "start", history(draft)))
    for number in range(1, 80):
        tab = chance.choice("abc")
        if chance.random() < 0.3:
            save(draft, tabs[tab])
            tabs[tab] = Edit("main.py", texts(draft)["main.py"], history(draft))
        tabs[tab] = edit(f"{tabs[tab].text} {number}", tabs[tab].history, tab, number)
        typed.add(str(number))
        travelling.append(tabs[tab])
        if chance.random() < 0.5:
            save(draft, chance.choice(travelling[-8:]))  # Late, twice or never.
    save(draft, *tabs.values())

    assert set(" ".join(texts(draft).values()).split()) == typed | {"start"}


def test_a_file_that_has_changed_since_it_was_seen_is_not_deleted(draft):
    draft_files.add_file(draft, "other.py")
    seen = history(draft)
    save(draft, edit("new work", seen, "a"))

    with pytest.raises(RefusedError, match="changed in another tab"):
        draft_files.delete_file(draft, "main.py", seen)
    draft_files.delete_file(draft, "main.py", history(draft))
    with pytest.raises(RefusedError, match="at least one file"):
        draft_files.delete_file(draft, "other.py", history(draft, "other.py"))


def test_a_save_past_the_size_limit_changes_nothing(draft, settings):
    settings.ALOKA_MAX_DRAFT_KB = 1
    save(draft, edit("é" * 512, history(draft), "a"))

    with pytest.raises(RefusedError, match="at most 1 KB"):
        save(draft, edit("é" * 512 + "x", history(draft), "a", 2))
    assert texts(draft) == {"main.py": "é" * 512}


def test_a_draft_past_a_lowered_limit_can_shrink_but_not_grow(draft, settings):
    draft_files.add_file(draft, "other.py")
    save(draft, edit("x" * 3000, history(draft), "a"))
    settings.ALOKA_MAX_DRAFT_KB = settings.ALOKA_MAX_DRAFT_FILES = 1

    save(draft, edit("x" * 2000, history(draft), "a", 2))
    with pytest.raises(RefusedError, match="at most 1 files"):
        draft_files.add_file(draft, "third.py")
    assert texts(draft) == {"main.py": "x" * 2000, "other.py": ""}


def test_a_name_is_read_as_people_type_it(draft):
    assert draft_files.add_file(draft, " .\\src\\e\u0301tat.py ") == "src/état.py"


def test_a_bad_name_is_refused_with_its_cause(draft):
    draft_files.add_file(draft, "src/a.py")
    causes = dict.fromkeys(["", "/etc/x", "../x", "a//b", "a/", "a\0b", "a\nb"], "cannot name")
    causes |= dict.fromkeys(["main.py", "main.py/x", "src"], "clashes")
    for name, cause in (causes | {"x" * 201: "at most 200"}).items():
        with pytest.raises(RefusedError, match=cause):
            draft_files.add_file(draft, name)
    assert len(texts(draft)) == 2
