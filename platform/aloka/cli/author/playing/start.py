"""Begins the match that a command asks for, or takes a saved one up again."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from aloka.cli.author.playing.bots import (
    build_bots,
    check_jobs,
    load_bots,
    open_workshop,
    usable_jobs,
)
from aloka.cli.author.playing.folder import MatchFolder
from aloka.cli.author.playing.play import play_match
from aloka.cli.author.playing.saved_terms import SavedBot, Setup
from aloka.cli.author.playing.terms import Terms
from aloka.cli.errors import refusing
from aloka.cli.terminal import plain_console, printable
from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.uploads import Upload
from aloka_tournaments.orders.local_match import LocalMatch
from aloka_tournaments.orders.playing import PlayOrder
from aloka_tournaments.orders.workshop import BotSource


def begin_match(
    arguments: Sequence[str],
    flags: Mapping[str, Any],
    *,
    save: Path | None,
    jobs: int,
    sandbox: str | None,
    as_json: bool,
) -> None:
    check_jobs(jobs)
    with refusing():
        terms = Terms.from_flags(flags)
        names, uploads = load_bots(arguments, terms, save)
    local = _prepare(arguments, names, uploads, terms, sandbox)
    with ExitStack() as stack, refusing(SandboxFaultError):
        folder = None
        if save:
            first, second = map(SavedBot.of, arguments, names, uploads)
            folder = MatchFolder.create(save, Setup((first, second), terms, jobs, sandbox))
            stack.callback(folder.close)
        play_match(local, usable_jobs(jobs, local.workshop), terms.sprt, folder, as_json)


def resume_match(
    path: Path,
    arguments: Sequence[str],
    flags: Mapping[str, Any],
    *,
    jobs: int | None,
    sandbox: str | None,
    as_json: bool,
) -> None:
    """`arguments` and `flags` are only those that were typed. They must agree with the saved."""
    with ExitStack() as stack:
        with refusing(about=f"Cannot resume {path}"):
            folder = stack.enter_context(closing(MatchFolder.open(path)))
            setup, terms = folder.setup, folder.setup.terms
            jobs = setup.jobs if jobs is None else jobs
            check_jobs(jobs)
            setup.check_flags(flags)
            arguments = [*arguments, *(bot.argument for bot in setup.bots[len(arguments) :])]
            _, uploads = load_bots(arguments, terms, path)
            for saved, argument, upload in zip(setup.bots, arguments, uploads, strict=True):
                saved.check_same(SavedBot.of(argument, saved.name, upload))
            if folder.recover():
                note = f"The last pair in {path} was not saved whole, so it is played again."
                plain_console(stderr=True).print(printable(note))
        names = [bot.name for bot in setup.bots]
        local = _prepare(arguments, names, uploads, terms, sandbox or setup.sandbox)
        with refusing(SandboxFaultError):
            play_match(local, usable_jobs(jobs, local.workshop), terms.sprt, folder, as_json)


def _prepare(
    arguments: Sequence[str],
    names: Sequence[str],
    uploads: Sequence[Upload],
    terms: Terms,
    sandbox: str | None,
) -> LocalMatch:
    workshop = open_workshop(sandbox, uploads, terms)
    first, second = build_bots(arguments, list(map(BotSource.of, names, uploads)), workshop, terms)
    return LocalMatch(PlayOrder(first, second, terms.settings(), terms.games // 2), workshop)
