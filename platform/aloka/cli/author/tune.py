"""`aloka tune`."""

import signal
from typing import Annotated

import typer

from aloka.cli.errors import CommandError, refusing
from aloka.cli.options import (
    DEFAULT_RULESET,
    AdjudicateOption,
    DialectOption,
    EntryOption,
    JobsOption,
    LanguageOption,
    OpeningPliesOption,
    OpeningsOption,
    RulesetOption,
    SandboxOption,
    TimeOption,
)
from aloka.cli.terminal import printable

_FEWEST_CHECK_GAMES = 20


def tune(
    bot: Annotated[
        str,
        typer.Argument(metavar="BOT", help="A folder or archive with [options] in its aloka.toml."),
    ],
    ruleset: RulesetOption = DEFAULT_RULESET,
    games: Annotated[
        int, typer.Option(metavar="N", help="How many games to tune with, an even number.")
    ] = 1000,
    check_games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many more games the tuned values then play against the defaults. "
            "By default a quarter of --games. 0 plays none.",
        ),
    ] = None,
    time: TimeOption = "100ms",
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same number gives the same random choices again."),
    ] = None,
    openings: OpeningsOption = "random",
    opening_plies: OpeningPliesOption = None,
    jobs: JobsOption = 1,
    adjudicate: AdjudicateOption = False,
    dialect: DialectOption = None,
    language: LanguageOption = None,
    entry: EntryOption = None,
    sandbox: SandboxOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the values and the last match as JSON.")
    ] = False,
) -> None:
    """Find better values for a bot's options, by playing it against itself.

    Example: aloka tune mybot --games 2000 --time 20ms --jobs 2
    """
    from aloka.cli.author.playing import bots
    from aloka.cli.author.playing.terms import Terms, count_games
    from aloka.cli.author.playing.tuning import play_tuning
    from aloka_sandbox.errors import SandboxFaultError
    from aloka_sandbox.uploads.options import EXAMPLE
    from aloka_tournaments.orders.tuning import LocalTuning
    from aloka_tournaments.orders.workshop import BotSource

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    bots.check_jobs(jobs)
    flags = {"ruleset": ruleset, "games": games, "time": time, "seed": seed}
    flags |= {"openings": openings, "opening_plies": opening_plies, "adjudicate": adjudicate}
    flags |= {"dialect": dialect, "language": language, "entry": entry}
    with refusing():
        terms = Terms.from_flags(flags)
        (name,), (upload,) = bots.load_bots([bot], terms)
    if check_games is None:
        check_games = max(min(games, _FEWEST_CHECK_GAMES), games // 8 * 2)
    elif check_games:
        with refusing(about="--check-games"):
            count_games(check_games)

    workshop = bots.open_workshop(sandbox, [upload], terms)
    (source,) = bots.build_bots([bot], [BotSource.of(name, upload)], workshop, terms)
    with refusing(SandboxFaultError):
        options = workshop.contestant(source, ruleset).program.plan.options
        if not any(option.min < option.max for option in options):
            cause = (
                "Each has its min equal to its max."
                if options
                else f"Declare them in an aloka.toml in the bot's folder:\n\n[options]\n{EXAMPLE}"
            )
            raise CommandError(printable(f"{bot} has no options to tune. {cause}"))
        tuning = LocalTuning(source, terms.settings(), games // 2, workshop)
        play_tuning(tuning, check_games // 2, bots.usable_jobs(jobs, workshop), as_json)
