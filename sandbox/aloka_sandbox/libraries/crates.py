"""Downloads the sources of crates, into one folder that Cargo takes in place of its registry."""

import json
import re
import shutil
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from aloka_sandbox.languages.rust import find_cargos
from aloka_sandbox.languages.rust_crates import SOURCES, manifest_for
from aloka_sandbox.libraries.fetching import fetch
from aloka_sandbox.libraries.library import Library, LibraryError
from aloka_sandbox.libraries.locked import CRATE_CHECKSUMS, CRATE_FEATURES, LOCKED

_CRATE = re.compile(r"([A-Za-z][\w-]{0,63})(?:(?:@|==?)([\w.+-]{1,40}))?")


class Crates:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def install_locked(self, names: Sequence[str]) -> None:
        """Always all of them, since they share what they depend on."""
        libraries = locked_crates(self._folder)
        with project(self._folder, manifest_for([]) + 'libc = "*"') as work:
            lock = _cargo_lock(work)
            (work / "Cargo.toml").write_text(manifest_for(libraries))
            (work / "Cargo.lock").write_text(lock)
            checksums = download(work, "the crates")
            if wrong := sorted(checksums.items() - CRATE_CHECKSUMS.items()):
                raise LibraryError(f"The crate {wrong[0][0]} is not the one that is locked.")
            self._keep(work)
        for library in libraries:
            library.save()

    def name_of(self, wanted: str) -> str:
        if not (found := _CRATE.fullmatch(wanted)):
            raise LibraryError(f"{wanted!r} is not a crate. Write it as serde or serde@1.0.200.")
        return found[1].lower()

    def add(self, wanted: str, features: Sequence[str]) -> Library:
        with project(self._folder, manifest_for([])) as work:
            options = [f"--features={feature}" for feature in features]
            fetch([_cargo(), "add", re.sub("==?", "@=", wanted), *options], work, wanted)
            crates = download(work, wanted)
            tree = fetch([_cargo(), "tree", "--depth=1", "--prefix=none"], work, wanted)
            name, version = tree.splitlines()[1].split()[:2]
            added = tomllib.loads((work / "Cargo.toml").read_text())["dependencies"][name]
            self._keep(work)
        # A project may name what this crate brought along, and then needs a worker that has it.
        brought = {crate.split()[0] for crate in crates.keys() - CRATE_CHECKSUMS.keys()}
        modules = [
            each.replace("-", "_") for each in (name, *sorted(brought - {name, *LOCKED["rust"]}))
        ]
        chosen = tuple(added.get("features", ())) if isinstance(added, dict) else ()
        library = Library(name, version.removeprefix("v"), tuple(modules), self._folder, chosen)
        library.save()
        return library

    def remove(self, library: Library) -> None:
        library.forget()
        if str(library) not in CRATE_CHECKSUMS:
            sources = self._folder / SOURCES / f"{library.name}-{library.version}"
            shutil.rmtree(sources, ignore_errors=True)

    def _keep(self, work: Path) -> None:
        (self._folder / SOURCES).mkdir(exist_ok=True)
        (self._folder / SOURCES).chmod(0o755)
        for crate in (work / SOURCES).iterdir():
            if crate.name.startswith(("winapi", "windows")):
                # Cargo reads their manifests, but never builds them. They are most of the size.
                for part in ("lib", "src"):
                    shutil.rmtree(crate / part, ignore_errors=True)
                (crate / "src").mkdir()
                (crate / "src/lib.rs").touch()
            for path in (crate, *crate.rglob("*")):  # Builds run as another user.
                path.chmod(0o755 if path.is_dir() else 0o644)
            if not (kept := self._folder / SOURCES / crate.name).exists():
                crate.rename(kept)


def locked_crates(folder: Path) -> list[Library]:
    return [
        Library(name, version, (name,), folder, tuple(CRATE_FEATURES.get(name, ())))
        for name, version in LOCKED["rust"].items()
    ]


@contextmanager
def project(parent: Path, manifest: str) -> Iterator[Path]:
    with TemporaryDirectory(dir=parent) as name:
        Path(name, "Cargo.toml").write_text(manifest)
        Path(name, "main.rs").touch()
        yield Path(name)


def download(work: Path, what: str) -> Mapping[str, str]:
    """Gives the checksum of each `NAME VERSION`, which Cargo has verified."""
    vendor = ["vendor", "--quiet", "--versioned-dirs", "--respect-source-config", SOURCES]
    fetch([_cargo(), *vendor], work, what)
    checksums = {}
    for crate in sorted((work / SOURCES).iterdir()):
        package = tomllib.loads((crate / "Cargo.toml").read_text("utf-8"))["package"]
        checksum = json.loads((crate / ".cargo-checksum.json").read_bytes())["package"]
        checksums[f"{package['name']} {package['version']}"] = checksum
    return checksums


def _cargo_lock(work: Path) -> str:
    """Cargo keeps to the versions in such a file. It is first asked what it calls its registry."""
    fetch([_cargo(), "generate-lockfile", "--quiet"], work, "the list of crates")
    packages = tomllib.loads((work / "Cargo.lock").read_text())["package"]
    source = next(package["source"] for package in packages if "source" in package)
    return "version = 3\n" + "".join(
        '[[package]]\nname = "{}"\nversion = "{}"\n'.format(*crate.split())
        + f'source = "{source}"\nchecksum = "{checksum}"\n'
        for crate, checksum in CRATE_CHECKSUMS.items()
    )


def _cargo() -> Path:
    if cargo := next(find_cargos(), None):
        return cargo
    raise LibraryError("Crates are downloaded by Cargo. Install it: apt install cargo")
