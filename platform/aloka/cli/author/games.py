"""`aloka games`."""

import heapq
import shlex
from collections import deque
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aloka.cli.errors import CommandError
from aloka.cli.options import ruleset_names, typed_ruleset
from aloka.cli.terminal import plain_console, printable

if TYPE_CHECKING:
    from aloka.cli.author.api_client import Login
    from aloka.cli.author.games_folder import Game, GamesFolder

_PAGE_SIZE = 200
_GAMES_PER_LOG_LINE = 1000

_Filter = dict[str, Any]
"""The parameters of `GET games`."""


def games(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to put them. Games that it has are kept.")
    ],
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="One of your bots, OWNER/NAME or house:level-3. By default, all your bots.",
        ),
    ] = None,
    version: Annotated[
        str | None,
        typer.Option(metavar="N", help="Only this version of the bot: a number, latest or active."),
    ] = None,
    ruleset: Annotated[
        str | None,
        typer.Option(
            "--ruleset",
            metavar="RULESET",
            help="Only bots that play by these rules.",
            autocompletion=ruleset_names,
            callback=typed_ruleset,
        ),
    ] = None,
    outcome: Annotated[
        str | None, typer.Option("--outcome", metavar="OUTCOME", help="won, drawn or lost.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the newest N games.")
    ] = None,
    logs: Annotated[
        bool, typer.Option("--logs", help="Also save the log and the input of your own bots.")
    ] = False,
) -> None:
    """Download games from the site that you logged in to, for `replay` and `analyse`.

    Example: aloka games --bot Tortoise --outcome lost --logs losses
    """
    from aloka.cli.author.api_client import Login, SiteUnavailableError
    from aloka.cli.author.games_folder import GamesFolder
    from aloka.outcomes import OUTCOMES, find_outcome

    if outcome is not None and find_outcome(outcome) is None:
        message = f"There is no outcome “{outcome[:60]}”. Choose from {', '.join(OUTCOMES)}."
        raise CommandError(printable(message))
    if version is not None and bot is None:
        raise CommandError("--version needs --bot, to say whose version it is.")
    account = Login.load()
    saved = GamesFolder(folder)
    account.check_is_recent("find a bot's games")
    filters = [
        player | {"outcome": outcome and find_outcome(outcome)}
        for player in _players(account, bot, version, ruleset)
    ]
    before = saved.count
    try:
        found, with_logs = _download(account, filters, saved, limit, logs)
    except SiteUnavailableError as error:
        raise CommandError(f"{error} Then the same command fetches what is missing.") from error
    if not found:
        print("No game fits.")
        return
    new = saved.count - before
    print(printable(f"Games that fit: {found}. New: {new}. In {saved.records}: {saved.count}."))
    if logs:
        why = " The others are old, or not your bots' games." if with_logs < found else ""
        print(f"Games with logs: {with_logs}.{why}")
    if "bot" in filters[0] and filters[0]["outcome"] in ("won", "lost"):
        print("A game between two versions of a bot is won and lost. --version takes one side.")
    print(printable(f"Next: aloka replay {shlex.quote(saved.records.as_posix())} --game 1"))


def _players(
    account: "Login", name: str | None, version: str | None, ruleset: str | None
) -> list[_Filter]:
    from aloka.cli.author import site_names

    which = ""
    if name is not None:
        bots, which = site_names.find_bots(account, name, ruleset)
    elif not (bots := site_names.own_bots(account, ruleset)):
        plays = f" that plays {ruleset}" if ruleset else ""
        raise CommandError(printable(f"You have no bot{plays} on {account.url}. Use --bot NAME."))
    if version is not None:
        if which:
            raise CommandError("Give the version once: after @, or with --version.")
        which = site_names.read_version(version)
    if not which:
        return [{"bot": bot["id"]} for bot in bots]
    return [{"version": site_names.version_of(account, site_names.only_bot(bots), which)["id"]}]


def _download(
    account: "Login", filters: list[_Filter], saved: "GamesFolder", limit: int | None, logs: bool
) -> tuple[int, int]:
    """How many games fit, and how many of those have their logs here."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    from aloka.cli.author.site_names import own_bots

    # The site gives an organiser everybody's logs.
    own = {bot["id"] for bot in own_bots(account)} if logs else set()
    counts = [_page(account, wanted, limit=0)["count"] for wanted in filters]
    streams = [
        _oldest_first(account, wanted, skip=max(count - limit, 0) if limit else 0)
        for wanted, count in zip(filters, counts, strict=True)
    ]
    # A game between two of one's own bots comes twice.
    merged = groupby(heapq.merge(*streams, key=itemgetter("id")), itemgetter("id"))
    each_once = (next(same) for _id, same in merged)
    total = min(sum(counts), limit or sum(counts))

    found = with_logs = 0
    console = plain_console(stderr=True)
    columns = (TextColumn("Games"), BarColumn(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        for game in deque(each_once, limit) if limit else each_once:
            saved.add(game)
            if own and not saved.has_logs(game):
                seats = account.call("GET", f"games/{game['id']}/logs", expect="items")["items"]
                saved.add_logs(game, [seat for seat in seats if seat["bot_id"] in own])
            found += 1
            with_logs += logs and saved.has_logs(game)
            bar.advance(task)
            if not console.is_terminal and found % _GAMES_PER_LOG_LINE == 0:
                console.print(f"{found} of {total} games")
    return found, with_logs


def _oldest_first(account: "Login", wanted: _Filter, skip: int) -> Iterator["Game"]:
    last = 0
    while page := _page(account, wanted, limit=_PAGE_SIZE, offset=skip, after=last)["items"]:
        for game in page:
            is_record = isinstance(game, dict) and {"id", "seed", "moves"} <= game.keys()
            if not (is_record and type(game["id"]) is int and game["id"] > last):
                raise CommandError(f"{account.url} does not list games like an Aloka site.")
            last, skip = game["id"], 0
            yield game


def _page(account: "Login", wanted: _Filter, **paging: int) -> dict[str, Any]:
    return account.call("GET", "games", expect="items", params=wanted | paging)
