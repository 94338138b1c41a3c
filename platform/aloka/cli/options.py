"""Arguments and options that several commands share, with their completions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from aloka.cli.errors import CommandError
from aloka.cli.terminal import printable

DEFAULT_RULESET = "awale"


def ruleset_names() -> list[str]:
    from aloka_engines.rulesets import RULESETS

    return list(RULESETS)


def _dialect_names() -> list[str]:
    from aloka_engines.dialects import DIALECTS

    return list(DIALECTS)


def _language_names() -> list[str]:
    from aloka_sandbox.languages import LANGUAGES

    return list(LANGUAGES)


def _sandbox_names() -> list[str]:
    from aloka_sandbox.sandboxes import SANDBOXES

    return list(SANDBOXES)


def _house_bots(incomplete: str) -> list[str]:
    """Nothing until the word can only be a house bot, so that the shell offers its files."""
    from aloka_engines.house import HOUSE_BOTS

    return [f"house:{name}" for name in HOUSE_BOTS] if incomplete.startswith("house") else []


BotArgument = Annotated[
    str,
    typer.Argument(
        metavar="BOT",
        help="A file, archive or folder; or house:random, house:greedy or house:search.",
        autocompletion=_house_bots,
        show_default=False,
    ),
]
RulesetOption = Annotated[
    str, typer.Option(metavar="R", help="The rules to play by.", autocompletion=ruleset_names)
]
DialectOption = Annotated[
    str | None,
    typer.Option(
        metavar="D",
        help="The protocol of a bot that does not name its own in aloka.toml.",
        autocompletion=_dialect_names,
    ),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        metavar="L", help="The bot's language, if it is in doubt.", autocompletion=_language_names
    ),
]
EntryOption = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The file that starts the bot, if it is in doubt."),
]
SandboxOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="bubblewrap or docker. By default, the first that works.",
        autocompletion=_sandbox_names,
    ),
]


@contextmanager
def refusing(*kinds: type[Exception], about: str = "") -> Iterator[None]:
    """Give up with the message of a `ValueError`, or of another error written for people."""
    expected: tuple[type[Exception], ...] = (ValueError, *kinds)
    try:
        yield
    except expected as error:
        raise CommandError(printable(f"{about}: {error}" if about else str(error))) from error
