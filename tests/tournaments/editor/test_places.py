import pytest

from aloka_sandbox.errors import BuildError
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.starters import STARTER_LANGUAGES, starter_files
from aloka_sandbox.uploads import Upload
from aloka_tournaments.editor.places import find_places
from tests.support.building import builder_for

FILES = ["main.py", "lib/search.py", "src/app/Main.java", "Program.cs", "main.js", "my bot.c"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('  File "/bot/lib/search.py", line 12, in best', ("lib/search.py", 12, None)),
        ("\tat app.Main.main(Main.java:40)", ("src/app/Main.java", 40, None)),
        ("   at Program.Main() in /bot/Program.cs:line 7", ("Program.cs", 7, None)),
        ("    at play (file:///bot/main.js:3:14)", ("main.js", 3, 14)),
        ("./my bot.c:9:2: error: expected ';'", ("my bot.c", 9, 2)),
        ('  File "/usr/lib/python3/unittest/main.py", line 3', None),
        ("domain.py:3", None),
        ("main.py:0", None),
        ("main.py:12345678", None),
    ],
)
def test_only_lines_of_the_authors_own_files_are_found(text, named):
    assert [place[2:] for place in find_places(text, FILES)] == ([named] if named else [])


def test_a_place_gives_its_span_of_the_text():
    text = "oops at /bot/main.js:3:14, sorry"
    (place,) = find_places(text, FILES)
    assert text[place.start : place.end] == "/bot/main.js:3:14"


def test_a_name_that_two_folders_share_is_not_guessed():
    assert find_places("at Bot.run(Bot.java:4)", ["a/Bot.java", "b/Bot.java"]) == []


@pytest.mark.slow
@pytest.mark.parametrize("language", STARTER_LANGUAGES)
def test_every_compilers_message_names_its_line(language):
    files = starter_files(language)
    (name,) = (name for name in files if name.endswith(LANGUAGES[language].suffixes))
    with pytest.raises(BuildError) as failure:
        builder_for(language).build(Upload(name, files[name] + b") (\n"))
    line = files[name].count(b"\n") + 1
    assert (name, line) in [place[2:4] for place in find_places(str(failure.value), [name])]
