"""Arguments and options that several commands share, with their completions."""

from typing import Annotated

import typer

DEFAULT_RULESET = "awale"
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000
RECORDS_HELP = (
    "JSON Lines, OGN, a zip of OGN or the output of `match --json`; - for standard input."
)


def ruleset_names() -> list[str]:
    from aloka_engines.rulesets import RULESETS

    return list(RULESETS)


def typed_ruleset(text: str | None) -> str | None:
    """Gives a command the exact name. It refuses an unknown one itself."""
    from aloka_engines.rulesets.names import find_ruleset

    return text and (find_ruleset(text) or text)


def typed_language(text: str | None) -> str | None:
    if text is None:
        return None  # The languages are slow to load.
    from aloka_sandbox.languages.names import find_language

    return find_language(text) or text


def _typed_dialect(text: str | None) -> str | None:
    from aloka_engines.dialects import find_dialect

    return text and (find_dialect(text) or text)


def _dialect_names() -> list[str]:
    from aloka_engines.dialects import DIALECTS

    return list(DIALECTS)


def _language_names() -> list[str]:
    from aloka_sandbox.languages import LANGUAGES

    return list(LANGUAGES)


def _sandbox_names() -> list[str]:
    from aloka_sandbox.sandboxes import SANDBOXES

    return list(SANDBOXES)


def _opening_sources(incomplete: str) -> list[str]:
    """Nothing for an empty word, so that the shell offers its files."""
    return ["random", "book"] if incomplete else []


def _house_bots(incomplete: str) -> list[str]:
    """Nothing until the word can only be a house bot, so that the shell offers its files."""
    from aloka_tournaments.arena.bot_arguments import HOUSE_NAMES

    return [f"house:{name}" for name in HOUSE_NAMES] if incomplete.startswith("house") else []


_BOT = typer.Argument(
    metavar="BOT",
    help=(
        "A file, archive or folder; or house:random, house:greedy, house:search, "
        "house:level-1 to house:level-8, or house:champion."
    ),
    autocompletion=_house_bots,
    show_default=False,
)
BotArgument = Annotated[str, _BOT]
OptionalBotArgument = Annotated[str | None, _BOT]
OptionalOpponentArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="OPPONENT", help="The other bot, given in the same way.", autocompletion=_house_bots
    ),
]
RulesetOption = Annotated[
    str,
    typer.Option(
        metavar="RULESET",
        help="The rules to play by, such as awale or mweso.",
        autocompletion=ruleset_names,
        callback=typed_ruleset,
    ),
]
TimeOption = Annotated[
    str,
    typer.Option(
        metavar="TIME",
        help="100ms or 2s for each move, or 10s+100ms for a game, with an increment.",
    ),
]
OpeningsOption = Annotated[
    str,
    typer.Option(
        metavar="SOURCE",
        help="random; book, for balanced openings; or a file of move lists or game records.",
        autocompletion=_opening_sources,
    ),
]
OpeningPliesOption = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="The length of each opening. By default 4 random moves, or 2 in Mweso, or a whole "
        "line of the book or file.",
    ),
]
JobsOption = Annotated[
    int, typer.Option(metavar="N", help="Games played at once, at most one for each core.")
]
AdjudicateOption = Annotated[
    bool,
    typer.Option("--adjudicate", help="Save time: end most games as soon as they are decided."),
]
DialectOption = Annotated[
    str | None,
    typer.Option(
        metavar="DIALECT",
        help="The protocol of a bot that does not name its own in aloka.toml.",
        autocompletion=_dialect_names,
        callback=_typed_dialect,
    ),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        metavar="LANGUAGE",
        help="The bot's language, if Aloka cannot tell it.",
        autocompletion=_language_names,
        callback=typed_language,
    ),
]
EntryOption = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The file that starts the bot, if Aloka cannot tell it."),
]
SandboxOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="bubblewrap or docker. By default, the first that works.",
        autocompletion=_sandbox_names,
    ),
]
HostOption = Annotated[
    str, typer.Option(metavar="HOST", help="Where to listen. 0.0.0.0 lets other machines in.")
]
PortOption = Annotated[
    int, typer.Option(metavar="PORT", min=1, max=65535, help="The port, from 1 to 65535.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=1,
        help="How many games to play at once. By default, and at most, one for each core.",
    ),
]
