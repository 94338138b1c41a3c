"""The numbers that a bot takes on its command line, from `[options]` in `aloka.toml`."""

import re
from dataclasses import dataclass
from decimal import Decimal

from aloka_sandbox.errors import UploadRefusedError
from aloka_sandbox.uploads.refusals import N_, quote

EXAMPLE = "greed = {default = 1.5, min = 0, max = 10}"
MOST_OPTIONS = 32
LARGEST_VALUE = 1_000_000_000
"""It fits the 32-bit integer of any language."""
_LONGEST_NAME = 40
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_KEYS = ("default", "min", "max")


@dataclass(frozen=True)
class Option:
    """A part of the stored plan, so a field is never renamed."""

    name: str
    # With `float` alone, a whole number would not stay whole when an order is read from JSON.
    default: int | float
    min: int | float
    max: int | float

    @property
    def is_whole(self) -> bool:
        return all(isinstance(value, int) for value in (self.default, self.min, self.max))

    def argument(self, value: float) -> str:
        return f"--{self.name}={write_number(value)}"

    def toml_line(self, default: float) -> str:
        values = zip(_KEYS, map(write_number, (default, self.min, self.max)), strict=True)
        return f"{self.name} = {{{', '.join(f'{key} = {value}' for key, value in values)}}}"


def write_number(value: float) -> str:
    """With no exponent, which a simple reader of numbers would not expect."""
    return f"{Decimal(repr(value)):f}"


def read_options(table: dict[str, object]) -> tuple[Option, ...]:
    if len(table) > MOST_OPTIONS:
        raise UploadRefusedError(
            N_("aloka.toml has %(count)d options. The limit is %(limit)d."),
            count=len(table),
            limit=MOST_OPTIONS,
        )
    return tuple(_read_option(name, values) for name, values in table.items())


def _read_option(name: str, values: object) -> Option:
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        raise UploadRefusedError(
            N_(
                "In aloka.toml, an option cannot be named %(name)s. A name starts with a letter. "
                "It has up to %(limit)d letters without accents, digits, _ and -."
            ),
            name=quote(name),
            limit=_LONGEST_NAME,
        )
    if not isinstance(values, dict) or set(values) != set(_KEYS):
        raise UploadRefusedError(
            N_(
                "In aloka.toml, the option %(name)s needs the keys default, min and max, and no "
                "others: %(example)s"
            ),
            name=quote(name),
            example=EXAMPLE.replace("greed", name),
        )
    for key, value in values.items():
        if type(value) not in (int, float) or not abs(value) <= LARGEST_VALUE:
            raise UploadRefusedError(
                N_(
                    "In aloka.toml, %(key)s of the option %(name)s must be a number from "
                    "-%(limit)d to %(limit)d, without quotes."
                ),
                key=key,
                name=quote(name),
                limit=LARGEST_VALUE,
            )
    option = Option(name, **values)
    shown = {key: write_number(value) for key, value in values.items()}
    if option.min > option.max:
        raise UploadRefusedError(
            N_("In aloka.toml, the option %(name)s has min = %(min)s, above its max = %(max)s."),
            name=quote(name),
            **shown,
        )
    if not option.min <= option.default <= option.max:
        raise UploadRefusedError(
            N_(
                "In aloka.toml, the option %(name)s has default = %(default)s, which is not "
                "between its min = %(min)s and its max = %(max)s."
            ),
            name=quote(name),
            **shown,
        )
    return option
