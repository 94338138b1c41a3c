"""Which of a bot's files are code, and their text."""

from collections.abc import Mapping
from typing import NamedTuple

from aloka_sandbox.errors import BuildError
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.scanning import notebooks
from aloka_sandbox.limits import MB
from aloka_sandbox.uploads.encodings import plain_text

MOST_BYTES = 1 * MB
_MANIFESTS = (".csproj", ".props", ".mod", ".work", ".json")


class Code(NamedTuple):
    texts: dict[str, str]
    """By path."""
    is_whole: bool


def is_code(path: str) -> bool:
    is_read = any(language.reads(path) for language in LANGUAGES.values())
    return is_read and not path.lower().endswith(_MANIFESTS)


def without_notebooks(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each notebook becomes the scripts that its build makes of it."""
    result = dict(files)
    for path in filter(notebooks.is_notebook, files):
        try:
            _main, scripts = notebooks.as_scripts(path, files)
        except BuildError:
            continue
        del result[path]
        for name, script in scripts.items():
            result[f"{path}/{name}" if name in result else name] = script
    return result


def code_of(files: Mapping[str, bytes]) -> Code:
    """The smallest files first, so that a large one cannot push the others past the limit."""
    sources = [each for each in without_notebooks(files).items() if is_code(each[0])]
    texts, room = {}, MOST_BYTES
    for path, content in sorted(sources, key=lambda each: (len(each[1]), each[0])):
        if room > 0:
            texts[path] = plain_text(content[:room]).decode()
        room -= len(content)
    return Code(texts, room >= 0)
