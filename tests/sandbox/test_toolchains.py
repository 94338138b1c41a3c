"""Toolchains in a home folder that the test makes."""

import os
import shutil

import pytest

from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.uploads import Upload
from tests.support.building import builder_for, first_answer, new_builder

PROGRAM = "\x7fELF"


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir(mode=0o700)
    monkeypatch.setenv("HOME", str(home))
    for name in ("NVM_DIR", "CARGO_HOME", "JAVA_HOME"):
        monkeypatch.delenv(name, raising=False)
    return home


def install(home, files):
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
        (home / name).chmod(0o755)


def shown(language, home):
    toolchain = next(iter(LANGUAGES[language].locate()))
    return {str(mount.source.relative_to(home)) for mount in toolchain.mounts}


def test_the_newest_node_of_nvm_is_found_off_the_path(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    install(home, {f".nvm/versions/node/v{v}/bin/node": PROGRAM for v in ("9.1.0", "22.3.0")})
    assert shown("javascript", home) == {".nvm/versions/node/v22.3.0/bin/node"}


def test_typescript_is_found_wherever_node_is(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    prefix = ".local/share/fnm/node-versions/v22.3.0/installation"
    package = f"{prefix}/lib/node_modules/typescript"
    names = [f"{prefix}/bin/node", f"{prefix}/bin/tsc", f"{package}/lib/typescript.js"]
    install(home, dict.fromkeys(names, PROGRAM))
    assert shown("typescript", home) == {f"{prefix}/bin/node", package}


def test_a_shim_is_asked_for_the_real_toolchain(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    real = ".rustup/toolchains/1.80"
    parts = {f"{real}/bin/rustc": PROGRAM, f"{real}/lib/rustlib/std": ""}
    shim = {".cargo/bin/rustc": f"#!/bin/sh\necho {home}/{real}", ".cargo/credentials.toml": ""}
    install(home, parts | shim)
    assert shown("rust", home) == {f"{real}/bin/rustc", f"{real}/lib/rustlib"}


def test_a_shim_that_fails_is_passed_over(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home / "shims"))
    install(home, {"shims/node": "#!/bin/sh\nexit 1", ".nvm/versions/node/v20/bin/node": PROGRAM})
    assert shown("javascript", home) == {".nvm/versions/node/v20/bin/node"}


def test_a_jdk_folder_is_found_through_java_home(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    monkeypatch.setenv("JAVA_HOME", str(home / "j"))
    install(home, dict.fromkeys(["j/bin/java", "j/bin/javac", "j/lib/modules", "j/notes"], PROGRAM))
    assert shown("java", home) == {"j/bin/java", "j/bin/javac", "j/lib"}


def test_a_toolchain_at_the_top_of_a_home_folder_shows_nothing_else(home, tmp_path, monkeypatch):
    builder_for("javascript")
    node = next(iter(LANGUAGES["javascript"].locate()))
    install(home, {"diary": "", "bin/my-script": "", "lib/notes": ""})
    shutil.copy(node.mounts[0].source if node.mounts else node.program, home / "bin/node")
    monkeypatch.setenv("PATH", f"{home}/bin:{os.environ['PATH']}")
    source = f"""const fs = require("fs"), top = process.execPath + "/../..";
        const list = (name) => fs.readdirSync(require("path").resolve(top, name));
        console.log(`${{list(".")}} ${{list("bin")}} ${{fs.existsSync("{home}/diary")}}`)"""
    builder = new_builder(tmp_path / "builds")
    assert first_answer(builder, Upload("a.js", source.encode())) == "bin node false"
