"""This process's arena, and the versions that it has built."""

from functools import cache

from aloka_sandbox.errors import BuildError, SandboxFaultError, UploadRefusedError
from aloka_tournaments.arena.arena import Arena, Contestant
from aloka_tournaments.models import Version
from aloka_tournaments.services import sources


@cache
def own_arena() -> Arena:
    return Arena.open()


def contestant_of(version: Version) -> Contestant:
    """A ready version has built before, so a build that fails now is our fault."""
    try:
        return own_arena().prepare(
            version.bot.name, sources.upload_of(version), version.bot.ruleset
        )
    except (BuildError, UploadRefusedError) as error:
        raise SandboxFaultError(f"{version} does not build on this worker: {error}") from error
