"""What `--first` and `--second` say about one bot of a match."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from aloka.cli.terminal import printable
from aloka_engines.dialects import DIALECTS, find_dialect
from aloka_engines.spelling import find_choice, tidy
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.names import find_language
from aloka_sandbox.uploads.options import MOST_OPTIONS, Option, write_number
from aloka_tournaments.arena.limits import parse_time_control

_KEYS = ("name", "time", "dialect", "language", "entry")
_LONGEST_NAME = 100
_LONGEST_SETTING = 1000
_OPTION_KEY = re.compile(r"options?\.(.+)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]{1,3})?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_NO_OPTIONS = "Options are declared under [options], in an aloka.toml in the bot's folder."
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Side:
    """In exact spelling. What is None is the same as for the whole match."""

    name: str | None = None
    time: str | None = None
    dialect: str | None = None
    language: str | None = None
    entry: str | None = None
    options: dict[str, int | float] = field(default_factory=dict)
    """A saved match must read 3 back as 3, not as 3.0."""

    @classmethod
    def parse(cls, flag: str, settings: Iterable[str]) -> "Side":
        """Raises `ValueError`, with the flag and the setting."""
        texts: dict[str, str] = {}
        options: dict[str, float] = {}
        for setting in settings:
            try:
                key, text = _split(setting)
                if option := _OPTION_KEY.fullmatch(key):
                    _keep(options, option[1], _read_number(text))
                else:
                    _keep(texts, *_read_text(key, text))
                if len(options) > MOST_OPTIONS:
                    raise ValueError(f"A bot has at most {MOST_OPTIONS} options.")
            except ValueError as error:
                raise ValueError(f"{flag} {setting:.100}: {error}") from None
        return cls(**texts, options=options)

    def settings(self) -> list[str]:
        """As `parse` takes them."""
        texts = [f"{key}={value}" for key in _KEYS if (value := getattr(self, key))]
        return texts + [f"option.{name}={write_number(v)}" for name, v in self.options.items()]

    def agrees_with(self, other: "Side") -> bool:
        """Whether all that this one says is so in the other."""
        return all(getattr(self, key) in (None, getattr(other, key)) for key in _KEYS) and all(
            other.options.get(find_choice(name, other.options) or name) == value
            for name, value in self.options.items()
        )

    def values_for(self, declared: Sequence[Option]) -> dict[str, float]:
        """By exact name. Raises `ValueError` for what the bot's `aloka.toml` does not allow."""
        options = {option.name: option for option in declared}
        values: dict[str, float] = {}
        for typed, value in self.options.items():
            if not (name := find_choice(typed, options)):
                known = f"Its options are {', '.join(options)}." if options else _NO_OPTIONS
                raise ValueError(f"It has no option {typed!r:.60}. {known}")
            option, shown = options[name], write_number(value)
            if not option.min <= value <= option.max:
                raise ValueError(
                    f"The option {name} goes from {write_number(option.min)} to "
                    f"{write_number(option.max)}, so it cannot be {shown:.60}."
                )
            if option.is_whole and value != int(value):
                raise ValueError(
                    f"The option {name} is a whole number, so it cannot be {shown}. To allow "
                    f"decimals, write default = {option.default}.0 in aloka.toml."
                )
            _keep(values, name, int(value) if option.is_whole else value)
        return values


def _split(setting: str) -> tuple[str, str]:
    if len(setting) > _LONGEST_SETTING:
        raise ValueError(f"A setting has at most {_LONGEST_SETTING:,} characters.")
    key, _, text = setting.partition("=")
    if not text.strip():
        raise ValueError("Write KEY=VALUE, such as time=200ms or option.greed=2.")
    return tidy(key), text.strip()


def _keep(values: dict[str, _Value], key: str, value: _Value) -> None:
    if values.setdefault(key, value) != value:
        raise ValueError(f"{key} is given twice, with two values.")


def _read_text(typed_key: str, text: str) -> tuple[str, str]:
    key = find_choice(typed_key, _KEYS)
    if key is None:
        raise ValueError(
            f"There is no key {typed_key!r:.60}. Choose from {', '.join(_KEYS)}, or option.NAME "
            "for an option of aloka.toml."
        )
    if key == "time":
        return key, str(parse_time_control(text))
    if key == "name" and (len(text) > _LONGEST_NAME or "\n" in text or printable(text) != text):
        raise ValueError(
            f"A name is one line of plain text, with at most {_LONGEST_NAME} characters."
        )
    if key in ("name", "entry"):
        return key, text
    find, names = (find_dialect, DIALECTS) if key == "dialect" else (find_language, LANGUAGES)
    if found := find(text):
        return key, found
    raise ValueError(f"There is no {key} {text!r:.60}. Choose from {', '.join(names)}.")


def _read_number(text: str) -> float:
    plain = tidy(text)
    if _THOUSANDS_OR_DECIMALS.fullmatch(plain):
        raise ValueError(
            "The comma could mark decimals or thousands. "
            f"Write {plain.replace(',', '.')} or {plain.replace(',', '')}."
        )
    if not _NUMBER.fullmatch(plain) or math.isinf(value := float(plain.replace(",", "."))):
        raise ValueError("The value of an option is a number, such as 3 or 1.5.")
    return int(plain) if plain.lstrip("+-").isdigit() else value
