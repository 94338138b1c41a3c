"""Reads settings from variables, and names the variable when its value makes no sense."""

import os
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from aloka_sandbox.limits import read_limit

_ON = {"1", "on", "true", "yes"}
_OFF = {"0", "off", "false", "no"}


def text(name: str, default: str = "") -> str:
    """The variable `name`, or the content of the file that `name_FILE` names."""
    if value := os.environ.get(name, "").strip():
        return value
    if path := os.environ.get(f"{name}_FILE"):
        try:
            return Path(path).read_text(encoding="utf-8-sig").strip()
        except (OSError, UnicodeError) as error:
            raise ImproperlyConfigured(f"Cannot read {name}_FILE: {error}.") from error
    return default


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _ON | _OFF:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in _ON if value else default


def choice(name: str, *choices: str) -> str:
    """One of `choices`, by default the first."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def number(name: str, default: int, *, least: int = 1) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and int(value) >= least):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least}, not {value!r}.")
    return int(value)


def limit(name: str, default: int) -> int:
    """The variable `ALOKA_MAX_<NAME>`."""
    try:
        return read_limit(name, default)
    except ValueError as error:
        raise ImproperlyConfigured(str(error)) from error
