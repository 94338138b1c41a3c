"""`aloka challenge`."""

import json
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aloka.cli.errors import CommandError, refusing
from aloka.cli.options import AdjudicateOption, ruleset_names, typed_ruleset
from aloka.cli.terminal import plain_console, printable

if TYPE_CHECKING:
    from aloka.cli.author.api_client import Login

_POLL_SECONDS = (0.2, 2.0)
_LOG_LINE_SECONDS = 10
_OUTAGE_SECONDS = 300

_Answer = dict[str, Any]


def challenge(
    bot: Annotated[
        str,
        typer.Argument(
            metavar="BOT", help="One of your bots on the site: its newest version, or NAME@3."
        ),
    ],
    opponent: Annotated[
        str,
        typer.Argument(
            metavar="OPPONENT",
            help="NAME, OWNER/NAME or house:level-3: its active version, or NAME@3.",
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="An even number: 20 by default. With --sprt, the most to play."
        ),
    ] = None,
    time_control: Annotated[
        str | None,
        typer.Option(
            "--time", metavar="TIME", help="Such as 20ms or 10s+100ms. By default, the ladder's."
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="E0,E1", help="Stop when it is clear whether BOT leads by E0 or by E1 Elo."
        ),
    ] = None,
    promote: Annotated[
        bool, typer.Option("--promote", help="Make BOT's version the active one if it wins.")
    ] = False,
    openings: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="random or book. By default, the ladder's."),
    ] = None,
    adjudicate: AdjudicateOption = False,
    ruleset: Annotated[
        str | None,
        typer.Option(
            "--ruleset",
            metavar="RULESET",
            help="Needed only if you have bots of that name for several rulesets.",
            autocompletion=ruleset_names,
            callback=typed_ruleset,
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play an unrated match or a test on the site that you logged in to.

    Ctrl-C ends only the wait. The games go on, and their page has a button that stops them.

    Example: aloka challenge Tortoise Tortoise --sprt 0,50 --openings book --adjudicate --promote
    """
    from aloka.cli.author.api_client import Login
    from aloka_tournaments.ratings.comparison import Sprt

    with refusing():
        test = None if sprt is None else Sprt.parse(sprt)
    account = Login.load()
    account.check_is_recent("take a challenge from this command")
    first, second = _versions(account, bot, opponent, ruleset)
    asked = {
        "version": first["id"],
        "opponent": second["id"],
        "games": games,
        "time_control": time_control,
        "openings": openings,
        "adjudicate": adjudicate,
        "sprt": test and [test.elo0, test.elo1],
        "promote": promote,
    }
    made = account.call("POST", "challenges", expect="status", json=asked)
    heading = f"{_name(first)} against {_name(second)}, at {made['time_control']}: {made['url']}"
    result = _follow(account, made, heading)
    print(json.dumps(result) if as_json else printable("\n".join(_summary(result, first, second))))
    if result["status"] == "stopped":
        raise CommandError("The challenge was stopped before its end.")


def _versions(
    account: "Login", bot: str, opponent: str, ruleset: str | None
) -> tuple[_Answer, _Answer]:
    from aloka.cli.author.site_names import find_version

    first = find_version(account, bot, ruleset, newest=True)
    if first["status"] == "building":
        plain_console(stderr=True).print(printable(f"Waiting for the build of {_name(first)}."))
        *_earlier, first = _answers(account, f"versions/{first['id']}", "building")
    second = find_version(account, opponent, first["ruleset"])
    if first["id"] == second["id"]:
        raise CommandError(
            printable(
                f"Both are {_name(first)}. Name another version, as in {first['bot']}@1, or upload "
                "one with `aloka submit --candidate`."
            )
        )
    return first, second


def _follow(account: "Login", latest: _Answer, heading: str) -> _Answer:
    console, url = plain_console(stderr=True), printable(str(latest["url"]))
    say_at = time.monotonic() + _LOG_LINE_SECONDS
    try:
        console.print(printable(heading))
        with console.status(_standing(latest)) as status:
            for answer in _answers(account, f"challenges/{latest['id']}", "running"):
                latest = answer
                status.update(_standing(latest))
                # With no terminal there is no status line, so it is printed now and then.
                if not console.is_terminal and time.monotonic() > say_at:
                    console.print(_standing(latest))
                    say_at = time.monotonic() + _LOG_LINE_SECONDS
    except KeyboardInterrupt:
        console.print(f"\nThe games go on. Follow or stop them at {url}")
        raise
    except CommandError as error:
        raise CommandError(f"{error} The challenge is stored: {url}") from error
    return latest


def _answers(account: "Login", route: str, unfinished: str) -> Iterator[_Answer]:
    """Asks again and again, through a restart of the site, until the status changes."""
    from aloka.cli.author.api_client import SiteUnavailableError

    pause, longest_pause = _POLL_SECONDS
    answered = time.monotonic()
    while True:
        time.sleep(pause)
        pause = min(pause * 1.2, longest_pause)
        try:
            answer = account.call("GET", route, expect="status")
        except SiteUnavailableError:
            if time.monotonic() - answered > _OUTAGE_SECONDS:
                raise
            continue
        answered = time.monotonic()
        yield answer
        if answer["status"] != unfinished:
            return


def _name(version: _Answer) -> str:
    return f"{version['bot']} v{version['number']}"


def _standing(state: _Answer) -> str:
    from aloka_tournaments.ratings.comparison import LLR_BOUND

    if not state["games"]:
        return "Waiting for the first pair of games"
    of = "" if state["sprt"] else f" of {state['most_games']:,}"
    parts = [f"{state['games']:,}{of} games: " + "{:g} to {:g}".format(*state["points"])]
    if not (elo := state["elo"])["rough"]:
        parts.append(f"Elo {elo['gap']:+.0f} ± {(elo['high'] - elo['low']) / 2:.0f}")
    if state["sprt"]:
        parts.append(f"LLR {state['sprt']['llr']:+.2f} (bounds ±{LLR_BOUND:.2f})")
    return ", ".join(parts)


def _summary(result: _Answer, first: _Answer, second: _Answer) -> Iterator[str]:
    if result["games"]:
        yield f"{_standing(result)}."
    for version, count in zip((first, second), result["forfeits"], strict=True):
        if count:
            yield f"{_name(version)} forfeited {count:,} {'game' if count == 1 else 'games'}."
    if result["repeats"]:
        yield f"Repeated games, which Elo and LLR count once: {result['repeats']:,}."
    if result["starved"]:
        yield f"Starved games, in which other programs slowed a bot: {result['starved']:,}."
    if result["detail"]:
        yield str(result["detail"])
