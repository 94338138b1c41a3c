"""An upload, and what it turns out to hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.uploads.options import Option

PLAIN = "plain"
"""The build that needs no tool of the project's: the language's own recipe."""
AS_1_0 = "1.0.0"
"""The plain build with all of that release's guesses."""


@dataclass(frozen=True)
class Plan:
    """How an upload is built and run. A version stores it, so a field is never renamed."""

    language: str
    entry: str
    dialect: str | None = None
    """None unless the author named one."""
    args: tuple[str, ...] = ()
    build: str = PLAIN
    """`PLAIN`, `AS_1_0` or the name of a build tool."""
    flags: tuple[str, ...] = ()
    manifest: str = ""
    """The file that the build tool reads."""
    target: str = ""
    """The tool's name for the program, or else the function or class to start."""
    output: str = ""
    """The executable that the tool makes. Empty until the tool has been asked."""
    top: str = field(default="", compare=False)
    """The folders of the archive that only wrap the bot, and are removed."""
    package: str = ""
    """The folders that are put around the bot, because it imports them."""
    libraries: tuple[str, ...] = ()
    """The installed ones that it imports. It gets no others, so it plays alike on every worker."""
    options: tuple[Option, ...] = ()

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        values = {f.name: stored[f.name] for f in fields(cls) if f.name in stored}
        values |= {key: tuple(stored.get(key, ())) for key in ("args", "flags", "libraries")}
        values["options"] = tuple(Option(**option) for option in stored.get("options", ()))
        return cls(**values)


@dataclass(frozen=True)
class Upload:
    """A file as it was sent. Settings given here win over those of its `aloka.toml`."""

    filename: str
    content: bytes = field(repr=False)
    language: str | None = None
    entry: str | None = None
    dialect: str | None = None
    plan: Plan | None = None
    """If given, it is followed and nothing is chosen."""
    is_from_1_0: bool = False
    """Whether it was stored with no plan, so that release 1.0.0's guesses stand for one."""


@dataclass(frozen=True)
class Choice:
    """A plan that may be the right one."""

    plan: Plan
    merits: tuple[bool, ...] = ()
    """Choices with the same merits are equally likely."""
    looks_like_a_bot: bool = False
    """Whether the entry has the words of a dialect, so that its failure is the bot's failure."""
    is_that_of_1_0: bool = False


@dataclass(frozen=True)
class Contents:
    plan: Plan
    files: dict[str, bytes] = field(repr=False)
    """By relative path with `/`. No path leads outside its folder."""
    notes: tuple[str, ...] = ()
    """For the build log."""
    is_entry_named: bool = False

    def imports(self) -> set[str]:
        """The modules that it may take from installed libraries. Release 1.0.0 had none."""
        if self.plan.build == AS_1_0:
            return set()
        return LANGUAGES[self.plan.language].imports(self.files, self.plan.entry)
