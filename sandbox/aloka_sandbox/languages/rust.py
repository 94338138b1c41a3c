import posixpath
import shlex
from collections.abc import Iterator
from pathlib import Path

from aloka_sandbox.languages import rust_crates
from aloka_sandbox.languages.language import (
    BUILT,
    EXECUTABLE,
    Language,
    Project,
    Recipe,
)
from aloka_sandbox.languages.release_1_0 import entries
from aloka_sandbox.languages.release_1_0.units import cargo_value
from aloka_sandbox.languages.scanning.sources import as_arguments, text_of
from aloka_sandbox.languages.toolchains import Toolchain, find_programs, installed_at

_FLAGS = ("-Copt-level=3", "-Ccodegen-units=1")
_EDITION = "2021"
_FOLDERS = ("$CARGO_HOME/bin", "~/.cargo/bin", "~/.rustup/toolchains/stable-*/bin")
_PARTS = ("bin/cargo", "lib/lib*.so*", "lib/rustlib")


def find_cargos() -> Iterator[Path]:
    """Each beside a compiler, so that the two are of one release."""
    for rustc in _find_compilers():
        if (cargo := rustc.with_name("cargo")).is_file():
            yield cargo


def _find_compilers() -> Iterator[Path]:
    return find_programs("rustc", *_FOLDERS, ask_shim=("--print", "sysroot"))


def _locate() -> Iterator[Toolchain]:
    for program in _find_compilers():
        yield installed_at(program, "rust", _PARTS)


def _recipe(project: Project) -> Recipe:
    """Without Cargo: the entry, and the library of its package if there is one."""
    crate = f"/{project.entry}".rpartition("/src/")[0].lstrip("/")
    manifest = text_of(project.files.get(posixpath.join(crate, "Cargo.toml"), b""))
    name = (cargo_value(manifest, "name", "lib", "package") or "bot").replace("-", "_")
    edition = cargo_value(manifest, "edition", "package") or _EDITION
    has_edition = any(flag.startswith("--edition") for flag in project.flags)
    options = [*_FLAGS] if has_edition else [*_FLAGS, f"--edition={edition}"]
    rustc = [project.toolchain.program, *options, "-Awarnings", *project.flags]
    if preparation := rust_crates.preparation_of(project.toolchain.libraries):
        rustc += rust_crates.RUSTC_OPTIONS

    steps = []
    library = posixpath.join(crate, "src/lib.rs")
    if manifest and library in project.files:
        archive = f"{BUILT}/lib{name}.rlib"
        options = ["--crate-type=rlib", f"--crate-name={name}", "-o", archive]
        steps.append([*rustc, *options, *as_arguments([library])])
        rustc += ["--extern", f"{name}={archive}"]
    options = ["--crate-name=main", "-Clinker=gcc", "-Clink-arg=-Wl,-S", "-o", EXECUTABLE]
    steps.append([*rustc, *options, *as_arguments([project.entry])])
    script = " && ".join(map(shlex.join, steps))
    return Recipe(["sh", "-c", script], [EXECUTABLE], preparation=preparation)


RUST = Language(
    name="rust",
    title="Rust",
    aliases=("rs",),
    suffixes=(".rs",),
    usual_entry="a main.rs with fn main",
    candidates=entries.in_rust,
    locate=_locate,
    in_image=Toolchain("rustc"),
    # rustc links through GCC, and is of no use without it.
    version_command=lambda tools: ("sh", "-c", '"$0" --version && gcc -dumpversion', tools.program),
    oldest_version=(1, 56),
    install_hint="Install Rust with rustup, or: apt install rustc gcc",
    flags=(*_FLAGS, f"--edition={_EDITION}"),
    libraries="std",
    imports=rust_crates.imported_crates,
    recipe=_recipe,
    advice={
        r"E0432|E0433|E0463|no matching package|failed to select a version": (
            "Builds have no network, so no crate can be fetched. The libraries here are: "
            "{libraries}. For others, run `cargo vendor`, and upload its folder with the "
            ".cargo/config.toml that it prints. Or ask the site's operator to add them."
        )
    },
    self_test="""
        fn main() {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            print!("{}", line);
        }
    """,
    flush_hint="Answer with println!, or call flush() on the writer after each answer.",
    stderr_hint='Write debugging text with eprintln!("...").',
)
