"""`aloka match`."""

import signal
from dataclasses import fields
from pathlib import Path
from typing import Annotated

import typer

from aloka.cli.errors import CommandError
from aloka.cli.options import (
    DEFAULT_RULESET,
    AdjudicateOption,
    DialectOption,
    EntryOption,
    JobsOption,
    LanguageOption,
    OpeningPliesOption,
    OpeningsOption,
    OptionalBotArgument,
    OptionalOpponentArgument,
    RulesetOption,
    SandboxOption,
    TimeOption,
)
from aloka.cli.terminal import printable


def match(
    context: typer.Context,
    bot: OptionalBotArgument = None,
    opponent: OptionalOpponentArgument = None,
    ruleset: RulesetOption = DEFAULT_RULESET,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many games, an even number. By default 10, or as many as --sprt needs.",
        ),
    ] = None,
    time: TimeOption = "100ms",
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same number gives the same openings and seats again."),
    ] = None,
    openings: OpeningsOption = "random",
    opening_plies: OpeningPliesOption = None,
    jobs: JobsOption = 1,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start the bots again for every game.")
    ] = False,
    dialect: DialectOption = None,
    language: LanguageOption = None,
    entry: EntryOption = None,
    first: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SETTING",
            help="KEY=VALUE, for BOT alone. The keys are name, time, dialect, language, entry "
            "and option.NAME. Repeat it for each key.",
        ),
    ] = None,
    second: Annotated[
        list[str] | None, typer.Option(metavar="SETTING", help="The same for OPPONENT.")
    ] = None,
    sandbox: SandboxOption = None,
    adjudicate: AdjudicateOption = False,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="E0,E1",
            help="Stop when it is clear whether BOT leads by E0 or by E1 Elo.",
        ),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Keep the games here, with each bot's input and log."),
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Go on with a match that --save began. It needs nothing else."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the points and every game as JSON.")
    ] = False,
) -> None:
    """Play two bots against each other in the sandbox, with no site.

    Example: aloka match mybot house:greedy --games 100 --jobs 2
    """
    from aloka.cli.author.playing.start import begin_match, resume_match
    from aloka.cli.author.playing.terms import Terms

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    arguments = [argument for argument in (bot, opponent) if argument is not None]
    flags = {field.name: context.params[field.name] for field in fields(Terms)}
    if resume is None:
        if len(arguments) < 2:
            context.fail(f"Missing argument '{'OPPONENT' if arguments else 'BOT'}'.")
        begin_match(arguments, flags, save=save, jobs=jobs, sandbox=sandbox, as_json=as_json)
        return
    if save and save.resolve() != resume.resolve():
        raise CommandError(
            printable(f"A resumed match is saved where it began, in {resume}. Leave out --save.")
        )
    typed = {name: value for name, value in flags.items() if _is_typed(context, name)}
    typed_jobs = jobs if _is_typed(context, "jobs") else None
    resume_match(resume, arguments, typed, jobs=typed_jobs, sandbox=sandbox, as_json=as_json)


def _is_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
