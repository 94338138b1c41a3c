import errno
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from aloka_sandbox.building import LanguageOffError
from aloka_sandbox.errors import BuildError, SandboxFaultError
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.toolchains import Toolchain
from aloka_sandbox.uploads import Upload
from tests.support.archives import zipped
from tests.support.building import first_answer, new_builder
from tests.support.parts import CHECKOUT

BOT = Upload("a.py", b"print(42)")


@pytest.fixture
def builder(tmp_path):
    return new_builder(tmp_path)


def folder_of(builder, upload=BOT):
    return builder.build(upload).command.folder


def test_another_builder_finds_the_build_without_using_the_sandbox(builder, tmp_path, monkeypatch):
    upload = zipped({"a.py": "", "aloka.toml": 'args = ["x"]', ".git/HEAD": ""}, dialect="uci")
    program = builder.build(upload)
    assert "Entry file: 'a.py'\nLeft out: '.git'" in program.log
    monkeypatch.setattr(builder.sandbox, "run", None)
    assert new_builder(tmp_path).build(upload) == program


def test_content_settings_limits_and_toolchain_each_make_a_new_build(
    builder, tmp_path, monkeypatch
):
    folders = {
        folder_of(builder),
        folder_of(builder, replace(BOT, content=b"print(43)")),
        folder_of(builder, replace(BOT, dialect="uci")),
        folder_of(new_builder(tmp_path, memory_mb=100)),
    }
    upgraded = replace(next(iter(LANGUAGES["python"].locate())), stamp="newer")
    use_toolchains(monkeypatch, "python", upgraded)
    assert len(folders | {folder_of(new_builder(tmp_path))}) == 5


def test_builders_that_race_agree_on_one_whole_build(tmp_path):
    builders = [new_builder(tmp_path) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(folder_of, builders))) == 1
    assert first_answer(builders[0], BOT) == "42"
    assert not list(tmp_path.glob("work/*"))


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("")])
def test_a_damaged_entry_is_built_again(builder, damage):
    damage(folder_of(builder).with_name("record.json"))
    assert first_answer(builder, BOT) == "42"


def test_pruning_spares_what_was_used_lately(builder):
    used, unused = folder_of(builder), folder_of(builder, replace(BOT, filename="b.py"))
    for folder in (used, unused):
        os.utime(folder.parent, (0, 0))
    builder.build(BOT)
    assert builder.prune(timedelta(days=1)) == 1
    assert used.exists()
    assert not unused.exists()


def test_a_build_that_is_kept_briefly_goes_after_a_day(builder):
    version, new, old = (builder.build(replace(BOT, filename=f"{name}.py")) for name in "abc")
    for program in (new, old):
        builder.keep_briefly(program)
    for program in (version, old):
        os.utime(program.command.folder.parent, (time.time() - 2 * 24 * 3600,) * 2)
    builder.prune(timedelta(days=14))
    assert [builder.still_has(each) for each in (version, new, old)] == [True, True, False]


def test_a_failed_build_leaves_nothing_and_cannot_steer_a_terminal(builder, tmp_path):
    with pytest.raises(BuildError, match="SyntaxError") as failure:
        builder.build(Upload("a.py", b"print('\x1b[2J'"))
    assert "\x1b" not in str(failure.value)
    assert not list(tmp_path.rglob("a.py"))


def test_a_build_past_a_limit_names_it(tmp_path):
    endless = "#include __FILE__\n#include __FILE__\n"
    source = f"#if __INCLUDE_LEVEL__ < 60\n{endless}#endif\n"
    with pytest.raises(BuildError, match=r"1 s \(ALOKA_MAX_BUILD_SECONDS\)"):
        new_builder(tmp_path, build_seconds=1).build(Upload("a.c", source.encode()))


def test_accented_names_work_on_a_host_whose_locale_is_ascii(builder, tmp_path):
    code = f"""
from pathlib import Path
from tests.support.archives import zipped
from tests.support.building import first_answer, new_builder
bot = zipped({ {"é.py": "print(open('€').read())", "€": "42"}!a})
print(first_answer(new_builder(Path({str(tmp_path)!r})), bot))"""
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=locale, cwd=CHECKOUT) == b"42\n"
    )


def use_toolchains(monkeypatch, name, *toolchains):
    monkeypatch.setitem(LANGUAGES, name, replace(LANGUAGES[name], locate=lambda: toolchains))


@pytest.mark.parametrize("toolchains", [[], [Toolchain("/usr/bin/no-such-rustc")]])
def test_a_missing_toolchain_turns_off_its_language_only(builder, monkeypatch, toolchains):
    use_toolchains(monkeypatch, "rust", *toolchains)
    assert "rust" not in builder.toolchains()
    with pytest.raises(LanguageOffError, match=r"Rust is turned off.*rustup"):
        builder.build(Upload("a.rs", b"fn main() {}"))
    assert first_answer(builder, BOT) == "42"


def test_a_toolchain_that_is_too_old_is_turned_off(builder, monkeypatch):
    monkeypatch.setitem(LANGUAGES, "python", replace(LANGUAGES["python"], oldest_version=(9, 1)))
    with pytest.raises(LanguageOffError, match=r"older than 9\.1"):
        builder.self_test("python")


def test_a_disk_too_full_for_the_sources_is_a_fault(builder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(SandboxFaultError, match="No space left"):
        builder.build(BOT)


@pytest.mark.parametrize(
    ("free_mb", "free_inodes", "says", "error"),
    [
        (0, 1000, "anything", SandboxFaultError),
        (5000, 0, "No space left on device", SandboxFaultError),
        (5, 1000, "No space left on device", SandboxFaultError),
        (5000, 1000, "No space left on device", BuildError),
    ],
)
def test_a_compiler_that_fails_is_excused_only_by_a_full_disk(
    builder, monkeypatch, free_mb, free_inodes, says, error
):
    free = free_mb * 1024
    disk = os.statvfs_result((1024, 1024, 10**7, free, free, 10**6, 0, free_inodes, 0, 255))
    monkeypatch.setattr(os, "statvfs", lambda _: disk)
    with pytest.raises(error, match="disk"):
        builder.build(Upload("a.c", f"#error {says}".encode()))
