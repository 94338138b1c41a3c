import inspect
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

import typer

from aloka.cli.errors import refusing
from aloka.cli.options import (
    DEFAULT_RULESET,
    DialectOption,
    OpeningPliesOption,
    OpeningsOption,
    RulesetOption,
    TimeOption,
)
from aloka.cli.site.startup import open_site
from aloka_tournaments.formats import FORMATS


def _format_names() -> list[str]:
    return list(FORMATS)


def _with_format_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a signature, so `**options` is replaced by a flag for each format's option."""
    signature = inspect.signature(command)
    *parameters, _options = signature.parameters.values()
    for format in FORMATS.values():
        for option in format.options:
            flag = typer.Option(
                "--" + option.name.replace("_", "-"),
                metavar="N" if option.type is int else None,
                help=f"{option.label}, with --format {format.name}.",
            )
            annotation = Annotated[option.type | None, flag]  # type: ignore[name-defined]
            keyword = inspect.Parameter.KEYWORD_ONLY
            parameters.append(
                inspect.Parameter(
                    option.name, keyword, default=option.default, annotation=annotation
                )
            )
    command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return command


@_with_format_options
def tournament(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help="Files, archives or folders; or house bots, such as house:level-3.",
            show_default=False,
        ),
    ],
    ruleset: RulesetOption = DEFAULT_RULESET,
    format: Annotated[
        str,
        typer.Option(
            metavar="FORMAT",
            help="round-robin, swiss, single-elimination, double-elimination or gauntlet.",
            autocompletion=_format_names,
        ),
    ] = "round-robin",
    games: Annotated[int, typer.Option(metavar="N", help="Games in each match.")] = 2,
    time: TimeOption = "100ms",
    openings: OpeningsOption = "random",
    opening_plies: OpeningPliesOption = None,
    seeding: Annotated[
        str,
        typer.Option(
            metavar="ORDER",
            help="rating, or listed for the order of the bots. A gauntlet's default is listed.",
            show_default=False,
        ),
    ] = "",
    name: Annotated[
        str, typer.Option(metavar="NAME", help="Its name on the site.")
    ] = "Batch tournament",
    dialect: DialectOption = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start the bots again for every game.")
    ] = False,
    unrated: Annotated[
        bool, typer.Option("--unrated", help="Its games do not count for ratings.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    **options: Any,
) -> None:
    """Play a whole tournament between bots, and print its standings.

    It uses the site's workers, or starts its own if none are running. The tournament stays on the
    site, and its games are rated unless you add --unrated.

    Example: aloka tournament mybot.py house:greedy house:search --games 10
    """
    open_site()
    from django.core.serializers.json import DjangoJSONEncoder

    from aloka.api.tournament_answers import describe_tournament
    from aloka.cli.site import tournament_play, tournament_report
    from aloka_sandbox.errors import SandboxFaultError
    from aloka_tournaments.arena.openings import load_openings
    from aloka_tournaments.events.terms import Terms, clean_terms
    from aloka_tournaments.refusals import RefusedError

    terms = Terms(name, ruleset, format, time, games, opening_plies, fresh, options)
    with refusing(RefusedError, SandboxFaultError):
        terms = clean_terms(replace(terms, rated=not unrated, seeding=seeding))
        source, lines = load_openings(openings, ruleset, opening_plies)
        finished = tournament_play.play_batch(replace(terms, openings=source), bots, dialect, lines)
    if as_json:
        print(json.dumps(describe_tournament(finished, None), cls=DjangoJSONEncoder))
    else:
        tournament_report.print_standings(finished)
