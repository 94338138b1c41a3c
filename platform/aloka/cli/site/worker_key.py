"""`aloka worker-key`."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from aloka.cli.errors import CommandError, refusing
from aloka.cli.site.startup import open_site

_TIMES = ["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]


def worker_key(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Usually that of the machine.")
    ] = None,
    cores: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Games at once, on all its machines. A new key gets 64."
        ),
    ] = None,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="End the key, and take back the work that it holds.")
    ] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Lift its suspension.")] = False,
    played: Annotated[
        bool, typer.Option("--played", help="Show what it has played and built.")
    ] = False,
    void: Annotated[
        bool,
        typer.Option("--void", help="Revoke it, unrate its games, and redo what can be redone."),
    ] = False,
    since: Annotated[
        datetime | None,
        typer.Option(
            metavar="DATE", formats=_TIMES, help="With --played or --void: from then on, in UTC."
        ),
    ] = None,
    list_keys: Annotated[bool, typer.Option("--list", help="Show all keys.")] = False,
) -> None:
    """Make or manage the key of a worker on another machine.

    With only a name, it prints a new key and nothing else. The key is never shown again.

    Example: aloka worker-key lab-3
    """
    acts = revoke + resume + played + void + list_keys
    if acts + (cores is not None) > 1:
        raise CommandError(
            "Choose one of --cores, --revoke, --resume, --played, --void and --list."
        )
    if since and not (played or void):
        raise CommandError("--since goes with --played or --void.")
    if name is None and not list_keys:
        raise CommandError("Name the key, as in `aloka worker-key lab-3`, or use --list.")

    open_site()
    from aloka.cli.site import worker_key_text as text
    from aloka_tournaments.keyed import keys, voiding

    if name is None or list_keys:
        print(text.all_keys())
        return
    with refusing():
        if not acts and not (cores and keys.is_taken(name)):
            print(keys.issue(name, cores))
            return
        key, since = keys.named(name), since and since.replace(tzinfo=UTC)
        if cores:
            keys.set_cores(key, cores)
            print(f"{key.name} may now play {cores} games at once.")
        elif resume:
            keys.resume(key)
            print(f"{key.name} is in use. Its workers go on by themselves.")
        elif revoke:
            print(f"{key.name} is revoked. Orders taken back: {keys.revoke(key)}.")
        elif played:
            print(text.work_of(key, since))
        else:
            done = voiding.Voiding(key, since)
            done.run()
            print(text.voided(done))
