"""An upload, and what it turns out to hold."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Upload:
    """A file as it was sent. Settings given here win over those of its `aloka.toml`."""

    filename: str
    content: bytes = field(repr=False)
    language: str | None = None
    entry: str | None = None
    dialect: str | None = None


@dataclass(frozen=True)
class Plan:
    """How an upload is built and run. `dialect` is None unless the author named one."""

    language: str
    entry: str
    dialect: str | None = None
    args: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contents:
    plan: Plan
    files: dict[str, bytes] = field(repr=False)
    """By relative path with `/`. No path leads outside its folder."""
    notes: tuple[str, ...] = ()
    """For the build log."""
