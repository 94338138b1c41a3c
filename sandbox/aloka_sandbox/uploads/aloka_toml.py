"""An author's settings, from `aloka.toml` and from the form or command that took the upload."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass

from aloka_sandbox.errors import UploadRefusedError
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.build_tools import BUILD_TOOLS
from aloka_sandbox.languages.names import find_language, find_name
from aloka_sandbox.limits import KB
from aloka_sandbox.uploads.backslashes import as_typed
from aloka_sandbox.uploads.encodings import plain_text
from aloka_sandbox.uploads.options import EXAMPLE, Option, read_options
from aloka_sandbox.uploads.refusals import N_, quote
from aloka_sandbox.uploads.upload import PLAIN, Upload

SETTINGS_FILE = "aloka.toml"
_LARGEST_FILE_KB = 16
_MOST_PUNCTUATION = 200
_EXAMPLES = {
    "language": 'language = "python"',
    "entry": 'entry = "src/main.py"',
    "dialect": 'dialect = "codingame"',
    "args": 'args = ["--depth", "6"]',
    "build": 'build = "make"',
    "flags": 'flags = ["-O3", "-DDEPTH=9"]',
    "exclude": 'exclude = ["gui/", "*_old.c"]',
}
_OPTIONS = "options"
_DECIMAL_COMMA = re.compile(r"\b(default|min|max) ?= ?-?[0-9]+,[0-9]+")


@dataclass(frozen=True)
class Settings:
    language: str | None = None
    entry: str | None = None
    dialect: str | None = None
    args: tuple[str, ...] = ()
    build: str | None = None
    flags: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()


def read_settings(upload: Upload, file: bytes, dialects: Collection[str] | None) -> Settings:
    table = _parse(file)

    def chosen(key: str) -> tuple[str | None, str]:
        """The value, and the setting's name as the author would look for it."""
        written = _text(table, key)
        if given := (getattr(upload, key) or "").strip():
            return given, key
        return written, f"{key} ({SETTINGS_FILE})"

    return Settings(
        language=_language(*chosen("language")),
        entry=(entry := chosen("entry")[0]) and as_typed(entry),
        dialect=_dialect(*chosen("dialect"), dialects),
        args=_words(table, "args"),
        build=_build(_text(table, "build")),
        flags=_words(table, "flags"),
        options=_options(table.get(_OPTIONS, {})),
    )


def read_exclusions(file: bytes) -> tuple[str, ...]:
    return tuple(map(as_typed, _words(_parse(file), "exclude")))


def _parse(file: bytes) -> dict[str, object]:
    # tomllib needs quadratic memory for a key with many dots, and recurses into brackets.
    if len(file) > _LARGEST_FILE_KB * KB or max(map(file.count, b".[{")) > _MOST_PUNCTUATION:
        raise UploadRefusedError(N_("aloka.toml is too long. It needs only a few short lines."))
    text = plain_text(file).decode()
    try:
        table = _load(text)
    except ValueError as error:
        if comma := _DECIMAL_COMMA.search(text):
            raise UploadRefusedError(
                N_("In aloka.toml, %(text)s has a comma. A number has only digits and a point."),
                text=quote(comma[0]),
            ) from error
        raise UploadRefusedError(
            N_(
                "aloka.toml is not valid TOML: %(cause)s. Put each setting on a line of its own, "
                "with text in straight quotes and / in paths: %(example)s"
            ),
            cause=str(error)[:200],
            example=_EXAMPLES["entry"],
        ) from error
    for key in table:
        if key not in _EXAMPLES and key != _OPTIONS:
            raise UploadRefusedError(
                N_(
                    "aloka.toml has the unknown key %(key)s. The keys are %(keys)s, "
                    "in lower case and under no [heading]. The only heading is [options]."
                ),
                key=quote(key),
                keys=", ".join(_EXAMPLES),
            )
    return table


def _load(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(text.replace("\xa0", " "))  # As it is pasted from a web page.


def _text(table: dict[str, object], key: str) -> str | None:
    value = table.get(key, "")
    if not isinstance(value, str):
        raise _wrong_form(key)
    return value.strip() or None


def _language(name: str | None, setting: str) -> str | None:
    if name is None:
        return None
    if found := find_language(name):
        return found
    raise _unknown(name, setting, LANGUAGES)


def _dialect(name: str | None, setting: str, dialects: Collection[str] | None) -> str | None:
    if not name or dialects is None:
        return name and name.lower()
    if found := find_name(name, dialects):
        return found
    raise _unknown(name, setting, dialects)


def _build(name: str | None) -> str | None:
    if name and name.lower() not in (PLAIN, *BUILD_TOOLS):
        raise _unknown(name, f"build ({SETTINGS_FILE})", (PLAIN, *BUILD_TOOLS))
    return name and name.lower()


def _words(table: dict[str, object], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    if not isinstance(value, list):
        raise _wrong_form(key)
    if any(type(item) not in (str, int, float) or "\0" in str(item) for item in value):
        raise _wrong_form(key)
    return tuple(str(item) for item in value)


def _options(table: object) -> tuple[Option, ...]:
    if not isinstance(table, dict):
        raise UploadRefusedError(
            N_("In aloka.toml, write the heading [options], then one option a line: %(example)s"),
            example=EXAMPLE,
        )
    for key, value in table.items():
        # A line that is added at the end of the file falls under the heading.
        if key in _EXAMPLES and isinstance(value, str | list):
            raise UploadRefusedError(
                N_("In aloka.toml, move the line of %(key)s above the heading [options]."), key=key
            )
    return read_options(table)


def _wrong_form(key: str) -> UploadRefusedError:
    return UploadRefusedError(
        N_("In aloka.toml, %(key)s must have this form: %(example)s"),
        key=key,
        example=_EXAMPLES[key],
    )


def _unknown(name: str, setting: str, choices: Collection[str]) -> UploadRefusedError:
    return UploadRefusedError(
        N_("The setting %(setting)s cannot be %(name)s. Choose from %(choices)s."),
        setting=setting,
        name=quote(name),
        choices=", ".join(choices),
    )
