"""The `aloka` command. Each command is a function in a module of its own, named in `COMMANDS`."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated, NamedTuple

import typer

from aloka.cli.errors import CommandError, explain_outage
from aloka.cli.help_text import Command, CommandGroup


class _Users(NamedTuple):
    """Those who use a command: their heading in the help, and the package of their commands."""

    heading: str
    package: str


class _Entry(NamedTuple):
    """`aloka NAME` is the function NAME of the module NAME, in the package of its users.

    Those modules import Django, numpy and whatever only Linux has inside their function, so that
    every command starts quickly and the portable ones work on Windows and macOS.
    """

    name: str
    users: _Users
    needs_linux: bool = True


_AUTHORS = _Users("For authors, who write bots", "aloka.cli.author")
_ORGANISERS = _Users("For organisers, on the site's machine", "aloka.cli.site")
_OPERATORS = _Users("For operators, who run a site", "aloka.cli.site")

COMMANDS: tuple[_Entry, ...] = (
    _Entry("new", _AUTHORS, needs_linux=False),
    _Entry("check", _AUTHORS),
    _Entry("match", _AUTHORS),
    _Entry("tune", _AUTHORS),
    _Entry("replay", _AUTHORS, needs_linux=False),
    _Entry("analyse", _AUTHORS),
    _Entry("rate", _AUTHORS, needs_linux=False),
    _Entry("perft", _AUTHORS, needs_linux=False),
    _Entry("login", _AUTHORS, needs_linux=False),
    _Entry("submit", _AUTHORS, needs_linux=False),
    _Entry("challenge", _AUTHORS, needs_linux=False),
    _Entry("games", _AUTHORS, needs_linux=False),
    _Entry("tournament", _ORGANISERS),
    _Entry("user", _ORGANISERS),
    _Entry("serve", _OPERATORS),
    _Entry("web", _OPERATORS),
    _Entry("worker", _OPERATORS),
    _Entry("worker-key", _OPERATORS),
    _Entry("scheduler", _OPERATORS),
    _Entry("doctor", _OPERATORS),
    _Entry("backup", _OPERATORS),
    _Entry("restore", _OPERATORS),
    _Entry("image", _OPERATORS),
    _Entry("libraries", _OPERATORS),
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"aloka {version('aloka')}")
        raise typer.Exit


_VersionOption = Annotated[
    bool,
    typer.Option(
        "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
    ),
]


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=CommandGroup,
        epilog="`aloka COMMAND --help` explains a command and gives an example.",
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def aloka(context: typer.Context, version: _VersionOption = False) -> None:
        """An arena for programs that play Awalé and Mweso.

        To write your first bot: aloka new mybot

        To try a site with demo bots: aloka serve --demo
        """
        name = context.invoked_subcommand
        if sys.platform != "linux" and any(c.name == name and c.needs_linux for c in COMMANDS):
            raise CommandError(
                f"`aloka {name}` needs Linux. Run it in WSL, or start a site with Docker: "
                "`docker compose up`."
            )

    for entry in COMMANDS:
        name = entry.name.replace("-", "_")
        function = getattr(import_module(f"{entry.users.package}.{name}"), name)
        app.command(entry.name, cls=Command, rich_help_panel=entry.users.heading)(function)
    return app


def main() -> None:
    # At Python's own pace of collecting, a fifth of a start goes to looking for garbage in vain.
    gc.set_threshold(50_000)
    # A bot's name may not fit the encoding of a Windows pipe, or of the C locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app()(prog_name="aloka")
    except CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:
        # The reader left (`| head`): keep Python from complaining again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if not (sentence := explain_outage(error)):
            raise
        print(sentence, file=sys.stderr)
        sys.exit(1)
