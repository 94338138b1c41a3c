import json
from contextlib import closing
from dataclasses import asdict, replace

import pytest

from aloka_sandbox.errors import UploadRefusedError
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Plan, choices_for, inspect_upload
from aloka_sandbox.uploads.options import Option
from tests.support.archives import zipped
from tests.support.building import PATIENCE_MS, builder_for, first_answer

TOML = """args = ["-v"]
[options]
greed = {default = 1.5, min = 0, max = 10}
max-depth = {default = -2, min = -5, max = 5}
"""
JAVASCRIPT = "console.log(process.argv.slice(2).join(' '))"
C = '#include <stdio.h>\nint main(int n, char **a) { printf("%s %s %s\\n", a[1], a[2], a[3]); }'
ECHOES = {
    "python": ("main.py", "import sys\nprint(*sys.argv[1:])"),
    "c": ("main.c", C),
    "cpp": ("main.cpp", C),
    "java": (
        "Main.java",
        "class Main { public static void main(String[] a) { "
        'System.out.println(String.join(" ", a)); } }',
    ),
    "javascript": ("main.js", JAVASCRIPT),
    "typescript": ("main.ts", JAVASCRIPT),
    "rust": (
        "main.rs",
        'fn main() { println!("{}", std::env::args().skip(1).collect::<Vec<_>>().join(" ")); }',
    ),
    "go": (
        "main.go",
        'package main\nimport ("fmt"; "os")\n'
        "func main() { fmt.Println(os.Args[1], os.Args[2], os.Args[3]) }",
    ),
    "csharp": ("Program.cs", 'System.Console.WriteLine(string.Join(" ", args));'),
}


def upload_with(toml, language="python"):
    name, source = ECHOES[language]
    return zipped({name: source, "aloka.toml": toml})


def options_of(lines):
    return inspect_upload(upload_with(f"[options]\n{lines}"), Limits()).options


@pytest.mark.parametrize(
    ("language", "sandbox"),
    [
        ("python", "bubblewrap"),
        pytest.param("python", "docker", marks=pytest.mark.slow),
        *(pytest.param(name, "bubblewrap", marks=pytest.mark.slow) for name in list(ECHOES)[1:]),
    ],
)
def test_options_follow_the_arguments_and_other_values_need_no_build(language, sandbox):
    builder, upload = builder_for(language, sandbox), upload_with(TOML, language)
    assert first_answer(builder, upload) == "-v --greed=1.5 --max-depth=-2"
    program = builder.build(upload).with_options({"max-depth": 1}).with_options({"greed": 2e-7})
    with closing(builder.sandbox.start(program.command, builder.limits)) as process:
        assert process.ask(b"\n", PATIENCE_MS)[0] == b"-v --greed=0.0000002 --max-depth=-2"


def test_a_stored_plan_keeps_its_options_and_an_older_one_has_none():
    upload = upload_with(TOML)
    (choice,) = choices_for(upload, Limits())
    stored = json.loads(json.dumps(asdict(choice.plan)))
    assert Plan.from_dict(stored) == choice.plan
    stored_upload = replace(upload, plan=Plan.from_dict(stored))
    assert first_answer(builder_for("python"), stored_upload) == "-v --greed=1.5 --max-depth=-2"
    del stored["options"]
    assert Plan.from_dict(stored) == replace(choice.plan, options=())


@pytest.mark.parametrize(
    ("values", "is_whole"), [((2, 0, 9), True), ((2.0, 0, 9), False), ((2, 0, 9.5), False)]
)
def test_an_option_is_whole_if_its_three_values_are_and_its_line_reads_back(values, is_whole):
    option = Option("depth", *values)
    (read,) = options_of(option.toml_line(option.default))
    assert (read, read.is_whole) == (option, is_whole)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("greed = 1.5", "'greed' needs the keys default, min and max"),
        ("greed = {default = 1, min = 0}", "'greed' needs the keys"),
        ("greed = {default = 1, min = 0, max = 2, step = 1}", "'greed' needs the keys"),
        ("greed = {default = '1', min = 0, max = 2}", "default of the option 'greed' must be a"),
        ("greed = {default = true, min = 0, max = 2}", "default of the option 'greed' must be a"),
        ("greed = {default = 1, min = nan, max = 2}", "min of the option 'greed' must be a"),
        ("greed = {default = 1, min = 0, max = inf}", "max of the option 'greed' must be a"),
        ("greed = {default = 1, min = 0, max = 1000000001}", "to 1000000000"),
        ("greed = {default = 1, min = 3, max = 2}", "'greed' has min = 3, above its max = 2"),
        ("greed = {default = 2.5, min = 0, max = 2}", "'greed' has default = 2.5, which is not"),
        ("greed = {default = 1,5, min = 0, max = 2}", "'default = 1,5' has a comma"),
        ("'a b' = {default = 1, min = 0, max = 2}", "cannot be named 'a b'"),
        ("--a = {default = 1, min = 0, max = 2}", "cannot be named '--a'"),
        (f"{'a' * 41} = {{default = 1, min = 0, max = 2}}", "up to 40 letters"),
        ('entry = "main.py"', "move the line of entry above the heading"),
        ("".join(f"a{n} = 1\n" for n in range(33)), "33 options. The limit is 32"),
    ],
    ids=lambda value: value[:50],
)
def test_a_bad_option_is_refused_by_name(lines, words):
    with pytest.raises(UploadRefusedError, match=words):
        options_of(lines)


def test_a_line_pasted_from_a_web_page_is_read():
    line = "greed = {default = 1, min = 0, max = 2}"
    assert options_of(line.replace(" ", "\xa0")) == (Option("greed", 1, 0, 2),)


def test_options_are_a_table():
    with pytest.raises(UploadRefusedError, match=r"write the heading \[options\]"):
        inspect_upload(upload_with('options = ["--greed=1"]'), Limits())


def test_the_most_options_fit_in_the_longest_way_to_write_them():
    lines = "".join(f"a{n}.default = 1.5\na{n}.min = 0.5\na{n}.max = 2.5\n" for n in range(32))
    assert len(options_of(lines)) == 32
