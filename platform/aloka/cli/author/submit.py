"""`aloka submit`."""

import shlex
import time
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urljoin

import typer

from aloka.cli.errors import CommandError, refusing
from aloka.cli.options import (
    DEFAULT_RULESET,
    BotArgument,
    DialectOption,
    EntryOption,
    LanguageOption,
    RulesetOption,
)
from aloka.cli.terminal import plain_console, printable

if TYPE_CHECKING:
    from aloka.cli.author.api_client import Login

_POLL_SECONDS = (0.2, 3.0)
_SLOW_BUILD_SECONDS = 90
_LOG_LINE_SECONDS = 10
_OUTAGE_SECONDS = 60


def submit(
    bot: BotArgument,
    name: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The bot's name on the site. By default, the name of its file."
        ),
    ] = None,
    ruleset: RulesetOption = DEFAULT_RULESET,
    language: LanguageOption = None,
    entry: EntryOption = None,
    dialect: DialectOption = None,
    candidate: Annotated[
        bool,
        typer.Option("--candidate", help="Leave the active version in place, to test this first."),
    ] = False,
    note: Annotated[
        str | None,
        typer.Option(metavar="NOTE", help="What changed. Anyone can read it on the bot's page."),
    ] = None,
    club: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            min=1,
            help="Make a new bot for this club. The id is in its address: /clubs/ID/.",
        ),
    ] = None,
) -> None:
    """Upload a bot to the site that you logged in to, and wait for its build.

    Example: aloka submit mybot --name Tortoise --ruleset mweso
    """
    from aloka.cli.author.api_client import Login
    from aloka_sandbox.limits import Limits
    from aloka_tournaments.arena.bot_arguments import HOUSE_PREFIX, load_bot

    account = Login.load()
    with refusing():
        file_name, upload = load_bot(
            bot, Limits.from_environment(), language=language, entry=entry, dialect=dialect
        )
    name = file_name.removeprefix(HOUSE_PREFIX) if name is None else name
    settings = {"language": language, "entry": entry, "dialect": upload.dialect}
    if candidate:
        account.check_is_recent("keep a candidate")
        settings["activate"] = "false"
    if club is not None:
        account.check_is_recent("keep a bot in a club")
        settings["club"] = str(club)
    settings["note"] = note and printable(note)
    version = account.call(
        "POST",
        "versions",
        expect="id",
        data={"bot": name, "ruleset": ruleset} | settings,
        files={"file": (upload.filename, upload.content)},
    )
    address = urljoin(account.url, str(version.get("url", "")))
    title = f"{name} version {version.get('number')}"
    if similar := version.get("similar_bots"):
        warning = (
            f"{name} is a new bot, not a version of {' or '.join(similar)}: the names differ in "
            f"case or spaces. To add a version, submit with --name {shlex.quote(similar[0])}."
        )
        plain_console(stderr=True).print(printable(warning))
    for tournament in version.get("source_shared_with") or ():
        warning = (
            f"{name} is entered in {tournament}, which requires sources. Its managers can read "
            "the version that is active when entries close."
        )
        plain_console(stderr=True).print(printable(warning))
    version = _wait_for_build(account, version, title, address)
    if version["status"] != "ready":
        log = str(version.get("log") or "").rstrip()
        raise CommandError(printable(f"{log}\n\n{title} failed: {address}".lstrip()))
    if notice := version.get("notice"):
        print(printable(str(notice)))
    if not candidate:
        print(printable(f"{title} is ready to play {ruleset}: {address}"))
        return
    test = urljoin(account.url, f"/challenges/new/?version={version['id']}")
    print(printable(f"{title} is ready as a candidate: {address}"))
    print(printable(f"It joins no tournament or ladder until you make it active. Test it: {test}"))


def _wait_for_build(
    account: "Login", version: dict[str, Any], title: str, address: str
) -> dict[str, Any]:
    from aloka.cli.author.api_client import SiteUnavailableError

    console = plain_console(stderr=True)
    console.print(printable(f"Uploaded {title}."))
    answered = time.monotonic()
    explain_at = answered + _SLOW_BUILD_SECONDS
    pause, longest_pause = _POLL_SECONDS
    said, say_at = None, 0.0
    with console.status("") as status:
        while version.get("status", "building") == "building":
            place = version.get("queue_position")
            waits = f"It is number {place} in the queue of builds."
            status.update(printable(waits) if place else "Building it and playing its trial game")
            # With no terminal there is no status line, so the place is printed now and then.
            if not console.is_terminal and place not in (None, said) and time.monotonic() > say_at:
                console.print(printable(waits))
                said, say_at = place, time.monotonic() + _LOG_LINE_SECONDS
            time.sleep(pause)
            pause = min(pause * 1.2, longest_pause)
            try:
                version = account.call("GET", f"versions/{version['id']}", expect="status")
                answered = time.monotonic()
            except SiteUnavailableError as error:
                if time.monotonic() - answered > _OUTAGE_SECONDS:
                    message = f"{error} The upload is stored: {address}"
                    raise CommandError(printable(message)) from error
            if time.monotonic() > explain_at:
                explain_at = float("inf")
                console.print(
                    "The site's workers are busy or stopped. Ctrl-C ends this wait, and the "
                    f"build will still take place: {printable(address)}"
                )
    return version
