"""From the bots on a command line to programs that are ready to play."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from aloka.cli.author.playing.sides import Side
from aloka.cli.author.playing.terms import SIDE_FLAGS, Terms
from aloka.cli.errors import CommandError, refusing
from aloka.cli.terminal import plain_console, printable
from aloka_engines.time_control import TimeControl
from aloka_sandbox.errors import BuildError, SandboxFaultError
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Upload
from aloka_tournaments.arena.arena import Arena
from aloka_tournaments.arena.bot_arguments import house_name, load_bot
from aloka_tournaments.arena.bot_names import tell_apart
from aloka_tournaments.arena.choosing import Chooser
from aloka_tournaments.arena.cpu_quota import cores_for, within_quota
from aloka_tournaments.arena.limits import max_comment_chars
from aloka_tournaments.orders.workshop import BotSource, Workshop


def load_bots(
    arguments: Sequence[str], terms: Terms, saved_in: Path | None = None
) -> tuple[list[str], list[Upload]]:
    """Their names, which differ, and their uploads. Raises `ValueError`."""
    limits = Limits.from_environment()
    names, uploads = [], []
    for argument, side, flag in zip(arguments, terms.sides, SIDE_FLAGS, strict=False):
        if house_name(argument) and side != Side(side.name, side.time):
            raise ValueError(f"{flag}: {argument} is a house bot, so it takes only name and time.")
        name, upload = load_bot(
            argument,
            limits,
            language=side.language or terms.language,
            entry=side.entry or terms.entry,
            dialect=terms.dialect,
            without=saved_in,
        )
        names.append(name)
        uploads.append(replace(upload, dialect=side.dialect or upload.dialect))
    told = zip(terms.sides, tell_apart(names, arguments), strict=False)
    names = [side.name or name for side, name in told]
    if len(set(names)) < len(names):
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    return names, uploads


def open_workshop(sandbox: str | None, uploads: Sequence[Upload], terms: Terms) -> Workshop:
    with refusing(SandboxFaultError):
        max_comment_chars()  # A bad setting is refused here, not in the middle of a job.
        workshop = Workshop.with_uploads(Arena.open(sandbox), *uploads)
    if terms.adjudicate:
        with refusing(SandboxFaultError, about="--adjudicate"):
            workshop.arena.prepare_judge(terms.ruleset)
    return workshop


def build_bots(
    arguments: Sequence[str], sources: Sequence[BotSource], workshop: Workshop, terms: Terms
) -> list[BotSource]:
    """With their plans, dialects and options."""
    settings, bots = terms.settings(), []
    clocks = settings.time_control, settings.second_time_control or settings.time_control
    for index, (argument, bot) in enumerate(zip(arguments, sources, strict=True)):
        with refusing(BuildError, SandboxFaultError, about=argument):
            if house_name(argument) is None:
                bot = _as_checked(bot, workshop, terms.ruleset, clocks[index])
            declared = workshop.build(bot, terms.ruleset).program.plan.options
        with refusing(about=f"{SIDE_FLAGS[index]}, {argument}"):
            values = terms.sides[index].values_for(declared)
        bots.append(replace(bot, options=tuple(values.items())))
    return bots


def check_jobs(jobs: int) -> None:
    if jobs < 1:
        raise CommandError(f"--jobs must be at least 1, not {jobs}.")


def usable_jobs(jobs: int, workshop: Workshop) -> int:
    return within_quota(min(jobs, cores_for(workshop.arena.sandbox)))


def _as_checked(bot: BotSource, workshop: Workshop, ruleset: str, clock: TimeControl) -> BotSource:
    """With the plan and dialect that `aloka check` finds. One that fails its trial still plays."""
    chooser = Chooser(workshop.arena, ruleset, clock, needs_verdict=False)
    verdict = chooser.choose(bot.name, workshop.upload_of(bot))
    if verdict.trial is None:
        raise BuildError(verdict.log)
    if verdict.notice:
        plain_console(stderr=True).print(printable(f"{bot.name}: {verdict.notice}"))
    dialect = verdict.trial.dialect if verdict.trial.understood else bot.dialect
    return replace(bot, plan=verdict.plan, dialect=dialect)
