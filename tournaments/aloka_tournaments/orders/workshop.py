"""Where orders are carried out: one process's arena, and the bots that it has built."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from aloka_sandbox.errors import BuildError, SandboxFaultError, UploadRefusedError
from aloka_sandbox.uploads import Plan, Upload
from aloka_tournaments.arena.arena import Arena, Contestant

_MOST_REMEMBERED = 2000


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class BotSource:
    """How an order names a bot. The upload can be large, so only its digest is here."""

    name: str
    digest: str
    filename: str
    language: str | None = None
    entry: str | None = None
    dialect: str | None = None
    plan: Plan | None = None
    is_from_1_0: bool = False
    conditions: str = ""
    """Those of the build that passed, as `Builder.conditions` gives them."""
    version_id: int | None = None
    options: tuple[tuple[str, float], ...] = ()
    """Values by name, in place of the defaults of its `aloka.toml`."""

    @classmethod
    def of(cls, name: str, upload: Upload) -> Self:
        digest = digest_of(upload.content)
        return cls(name, digest, upload.filename, upload.language, upload.entry, upload.dialect)


class StoppedBuildingError(Exception):
    """A version no longer builds in the conditions in which it passed. The message is the log."""

    def __init__(self, version_id: int, log: str) -> None:
        super().__init__(log)
        self.version_id = version_id


class Workshop:
    def __init__(
        self, fetch: Callable[[str], bytes], open_arena: Callable[[], Arena] = Arena.open
    ) -> None:
        """`fetch` gives the upload of a digest, or raises `SandboxFaultError`."""
        self._fetch = fetch
        self._open_arena = open_arena
        self._built: dict[BotSource, Contestant] = {}

    @classmethod
    def with_uploads(cls, arena: Arena, *uploads: Upload) -> Self:
        """For a command, which has its bots in memory."""
        contents = {digest_of(upload.content): upload.content for upload in uploads}
        return cls(contents.__getitem__, lambda: arena)

    @cached_property
    def arena(self) -> Arena:
        """Opened on first use, since a refit needs no sandbox."""
        return self._open_arena()

    def build(self, bot: BotSource, ruleset: str) -> Contestant:
        """Raises `UploadRefusedError`, or `BuildError` with the build's log."""
        return self.arena.prepare(bot.name, self.upload_of(bot), ruleset)

    def upload_of(self, bot: BotSource) -> Upload:
        settings = (bot.language, bot.entry, bot.dialect, bot.plan, bot.is_from_1_0)
        return Upload(bot.filename, self._fetch(bot.digest), *settings)

    def contestant(self, bot: BotSource, ruleset: str) -> Contestant:
        """A bot that has built before, so that a build that fails now is our fault.

        If nothing has changed on our side since then, it raises `StoppedBuildingError`.
        It is remembered, since its upload can be large and far away.
        """
        key = replace(bot, name="", version_id=None, options=())
        built = self._built.get(key)
        if built is None or not self.arena.builder.still_has(built.program):
            if len(self._built) >= _MOST_REMEMBERED:
                self._built.clear()
            try:
                built = self._built[key] = self._build_again(bot, ruleset)
            except (BuildError, UploadRefusedError) as error:
                message = f"{bot.name} does not build on this worker: {error}"
                raise SandboxFaultError(message) from error
        return replace(built, name=bot.name, program=built.program.with_options(dict(bot.options)))

    def _build_again(self, bot: BotSource, ruleset: str) -> Contestant:
        if not (bot.plan and bot.version_id):
            return self.build(bot, ruleset)
        if self.arena.builder.conditions(bot.plan) != bot.conditions:
            return self.build(bot, ruleset)
        # It is the end of the version, so one mishap is not enough.
        with suppress(BuildError):
            return self.build(bot, ruleset)
        try:
            return self.build(bot, ruleset)
        except BuildError as error:
            raise StoppedBuildingError(bot.version_id, str(error)) from error
