"""What editors, systems and package managers leave in a project. None of it reaches a build."""

from collections.abc import Callable

from aloka_sandbox.languages.language import BUILD_FOLDER

Parts = tuple[str, ...]

_NAMES = frozenset(
    f"""
    {BUILD_FOLDER} __macosx .ds_store .spotlight-v100 .trashes .fseventsd thumbs.db desktop.ini
    $recycle.bin .git .hg .svn .github .gitignore .gitattributes .env .idea .vscode .vs .settings
    .history .cache __pycache__ .venv .tox .nox .mypy_cache .pytest_cache .ruff_cache .hypothesis
    .ipynb_checkpoints node_modules .gradle .mvn cmakefiles
    """.split()
) | {"icon\r"}
_PREFIXES = ("._", ".#", "~$", "cmake-build-")
_SUFFIXES = ("~", ".swp", ".swo", ".dsym", ".egg-info", ":zone.identifier")

_ENVIRONMENT_PARTS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share", "pyvenv.cfg"}
_BUILT_BY = {
    "target": ("Cargo.toml", "pom.xml"),
    "build": ("build.gradle", "build.gradle.kts"),
    "gradle": ("gradlew",),
}


def is_clutter(parts: Parts, exists: Callable[[Parts], bool]) -> bool:
    """Judges the last part only. `exists` tells whether a file is in the upload.

    Names that an author might choose too, such as `env` or `target`, count only beside or
    around the file that their tool leaves.
    """
    parent, name = parts[:-1], parts[-1].lower()
    if name in _NAMES or name.startswith(_PREFIXES) or name.endswith(_SUFFIXES):
        return True
    if name in _ENVIRONMENT_PARTS:
        return exists((*parent, "pyvenv.cfg"))
    if name == "target" and exists((*parts, "CACHEDIR.TAG")):
        return True
    return name in _BUILT_BY and any(exists((*parent, marker)) for marker in _BUILT_BY[name])
