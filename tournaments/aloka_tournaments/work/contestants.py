"""This process's arena, and the versions that it has built."""

from dataclasses import replace
from functools import cache

from aloka_sandbox.errors import BuildError, SandboxFaultError, UploadRefusedError
from aloka_tournaments.arena.arena import Arena, Contestant
from aloka_tournaments.models import Version
from aloka_tournaments.services import sources

_MOST_REMEMBERED = 2000
_prepared: dict[tuple[str, ...], Contestant] = {}


@cache
def own_arena() -> Arena:
    return Arena.open()


def contestant_of(version: Version) -> Contestant:
    """Remembered, since an upload can be large and its storage far away."""
    key = (version.digest, version.filename, version.language, version.entry, version.dialect)
    contestant = _prepared.get(key)
    if contestant is None or not own_arena().builder.still_has(contestant.program):
        if len(_prepared) >= _MOST_REMEMBERED:
            _prepared.clear()
        contestant = _prepared[key] = _prepare(version)
    return replace(contestant, name=version.bot.name)


def _prepare(version: Version) -> Contestant:
    """A ready version has built before, so a build that fails now is our fault."""
    try:
        return own_arena().prepare(
            version.bot.name, sources.upload_of(version), version.bot.ruleset
        )
    except (BuildError, UploadRefusedError) as error:
        raise SandboxFaultError(f"{version} does not build on this worker: {error}") from error
