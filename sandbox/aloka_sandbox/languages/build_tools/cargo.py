import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aloka_sandbox.interface import BOT_FOLDER
from aloka_sandbox.languages import rust_crates
from aloka_sandbox.languages.build_tools.build_tool import (
    BuildTool,
    Target,
    in_bot_folder,
    read_report,
)
from aloka_sandbox.languages.language import BUILD_FOLDER, BUILT, EXECUTABLE, Files, Project, Recipe
from aloka_sandbox.languages.rust import find_cargos
from aloka_sandbox.languages.scanning.sources import base_name, folder_of
from aloka_sandbox.languages.toolchains import Toolchain, installed_at

_HOME = f"{BUILD_FOLDER}/cargo"
_WORK = f"{BUILT}/target"
_REPORT = "metadata.json"
_TABLE = re.compile(rb"^(?=[ \t]{0,80}\[{1,2}[^\n\],=]{1,200}\])", re.MULTILINE)
_FOR_TESTS = re.compile(rb"[ \t]*\[(?:target\.[^\n\]]*\.)? ?dev[-_]dependencies[ .\]]")
_OWN_SETTINGS = (".cargo/config", ".cargo/config.toml")


def _locate() -> Iterator[Toolchain]:
    for cargo in find_cargos():
        yield installed_at(cargo, "cargo", ["lib/lib*.so*"])


def _settings(project: Project) -> str:
    """Cargo's config.toml."""
    source = rust_crates.CARGO_SOURCE if project.toolchain.libraries else ""
    return f"[net]\noffline = true\n{source}"


def _step(project: Project, manifest: str, script: str) -> Recipe:
    # A lock file asks for the very versions that its author downloaded.
    vendors = any(p.endswith(_OWN_SETTINGS) and b"vendor" in d for p, d in project.files.items())
    unlock = "" if vendors else "find . -name Cargo.lock -type f -delete; "
    folder = shlex.quote(f"{BOT_FOLDER}/{folder_of(manifest)}")
    return Recipe(
        build=["sh", "-ec", f"{unlock}cd {folder}; {script}"],
        argv=[EXECUTABLE],
        added_files={
            **_without_test_dependencies(project.files),
            f"{_HOME}/config.toml": _settings(project).encode(),
        },
        environment={
            "CARGO_HOME": f"{BOT_FOLDER}/{_HOME}",
            "CARGO_TARGET_DIR": _WORK,
            "CARGO_BUILD_JOBS": "1",
            "CARGO_INCREMENTAL": "0",
            "CARGO_PROFILE_RELEASE_DEBUG": "false",
            "RUSTC": project.toolchain.program,
        },
    )


def _without_test_dependencies(files: Files) -> dict[str, bytes]:
    """Cargo wants to find them even when it builds no test. Line numbers stay as they are."""
    return {
        path: b"".join(
            b"\n" * table.count(b"\n") if _FOR_TESTS.match(table[:300]) else table
            for table in _TABLE.split(content)
        )
        for path, content in files.items()
        # A vendored crate has a checksum.
        if base_name(path) == "Cargo.toml"
        and f"{folder_of(path)}/.cargo-checksum.json" not in files
    }


def _survey(project: Project, cargo: str, manifest: str) -> Recipe:
    ask = shlex.join([cargo, "metadata", "--no-deps", "--format-version=1"])
    return _step(project, manifest, f"{ask} >{BUILT}/{_REPORT}")


def _targets(project: Project, manifest: str, folder: Path) -> Iterator[Target]:
    report = read_report(folder / BUILD_FOLDER / _REPORT)
    members = report.get("workspace_default_members") or []
    has_default = len(members) < len(report["packages"]) and manifest == in_bot_folder(
        "Cargo.toml", report["workspace_root"]
    )
    for package in report["packages"]:
        for target in package["targets"]:
            if target["kind"] == ["bin"]:
                default = package.get("default_run")
                yield Target(
                    target["name"],
                    in_bot_folder(EXECUTABLE),
                    in_bot_folder(package["manifest_path"]),
                    (in_bot_folder(target["src_path"]),),
                    target["name"] == default
                    if default
                    else has_default and package["id"] in members,
                )


def _recipe(project: Project, cargo: str, target: Target) -> Recipe:
    build = [cargo, "build", "--release", "--quiet", "--ignore-rust-version"]
    name = shlex.quote(target.name)
    # Under the processor's name, if the project's settings give one.
    keep = f'for made in {_WORK}/release/{name} {_WORK}/*/release/{name}; do [ ! -f "$made" ] || '
    keep += f'cp "$made" {EXECUTABLE}; done; rm -rf {_WORK}'
    # Cargo compiles again only the crates for which the project has other settings.
    preparation = rust_crates.preparation_of(project.toolchain.libraries)
    begin = f"cp -r --preserve=timestamps {rust_crates.COMPILED} {_WORK}; " if preparation else ""
    script = f"{begin}{shlex.join(build)} --bin={name}; {keep}"
    return replace(_step(project, target.manifest, script), preparation=preparation)


CARGO = BuildTool(
    name="cargo",
    title="Cargo",
    manifests=("Cargo.toml",),
    languages=("rust",),
    locate=_locate,
    in_image=Toolchain("cargo"),
    oldest_version=(1, 56),
    install_hint="Install Rust with rustup, or: apt install cargo",
    survey=_survey,
    targets=_targets,
    recipe=_recipe,
)
