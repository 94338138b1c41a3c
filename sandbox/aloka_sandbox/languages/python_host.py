"""Lends bots the interpreter that Aloka runs on, which is the one that its numpy was built for."""

import compileall
import importlib.util
import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from aloka_sandbox.interface import Mount
from aloka_sandbox.languages.toolchains import TOOLCHAINS_FOLDER, Toolchain, installed_at

PACKAGES_FOLDER = f"{TOOLCHAINS_FOLDER}/packages"
_STAND_IN = Path(__file__).with_name("in_sandbox") / "no-packages"


def package_mount(folder: Path) -> Mount:
    """Makes a package's folder importable by Python bots."""
    return Mount(folder.resolve(), f"{PACKAGES_FOLDER}/{folder.name}")


def locate() -> Iterator[Toolchain]:
    yield with_packages(interpreter(), _numpy())


def interpreter() -> Toolchain:
    # In a virtual environment made with copies, `sys.executable` is not beside its library.
    program = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    library = Path(sysconfig.get_path("stdlib")).resolve()
    relative = f"{library.parent.name}/{library.name}"
    toolchain = installed_at(program, "python", (relative, "lib/lib*.so*"))
    if toolchain.mounts and (library / "site-packages").is_dir():
        cover = Mount(_STAND_IN, f"{TOOLCHAINS_FOLDER}/python/{relative}/site-packages")
        toolchain = replace(toolchain, mounts=(*toolchain.mounts, cover))
    return toolchain


def with_packages(toolchain: Toolchain, packages: Iterable[Mount]) -> Toolchain:
    mounts = tuple(packages)
    folders = toolchain.environment.get("PYTHONPATH", "").split(":")
    folders += [str(PurePosixPath(mount.target).parent) for mount in mounts]
    path = ":".join(dict.fromkeys(filter(None, folders)))
    environment = {**toolchain.environment, "PYTHONPATH": path}
    return replace(toolchain, mounts=toolchain.mounts + mounts, environment=environment)


def with_libraries(toolchain: Toolchain) -> Toolchain:
    mounts = tuple(
        Mount(library.folder / library.name, f"{TOOLCHAINS_FOLDER}/libraries/{library.name}")
        for library in toolchain.libraries
    )
    folders = [toolchain.environment.get("PYTHONPATH"), *(mount.target for mount in mounts)]
    environment = {**toolchain.environment, "PYTHONPATH": ":".join(filter(None, folders))}
    return replace(toolchain, mounts=toolchain.mounts + mounts, environment=environment)


def write_bytecode(toolchain: Toolchain) -> None:
    """Some installers leave none, and a bot cannot save any, so it would compile at each start."""
    folders = toolchain.environment.get("PYTHONPATH", "").split(":")
    for mount in toolchain.mounts:
        if str(PurePosixPath(mount.target).parent) in folders and os.access(mount.source, os.W_OK):
            compileall.compile_dir(mount.source, quiet=2, rx=re.compile(r"/numpy/(.*/)?tests/"))


def _numpy() -> list[Mount]:
    spec = importlib.util.find_spec("numpy")
    if spec is None or spec.origin is None:
        return []
    package = Path(spec.origin).parent
    folders = (package, package.with_name("numpy.libs"))
    return [package_mount(folder) for folder in folders if folder.is_dir()]
