"""The plans that may suit an upload, the likeliest first. The trial chooses among them."""

import posixpath
import re
from dataclasses import dataclass, replace

from aloka_sandbox.errors import BuildError
from aloka_sandbox.languages import LANGUAGES, language_of
from aloka_sandbox.languages.build_tools import BUILD_TOOLS
from aloka_sandbox.languages.build_tools.build_tool import BuildTool
from aloka_sandbox.languages.language import Candidate, Files, Language
from aloka_sandbox.languages.release_1_0.entries import merits
from aloka_sandbox.languages.scanning.python_projects import own_package
from aloka_sandbox.languages.scanning.sources import is_aside, is_copy, text_of
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import jars
from aloka_sandbox.uploads.entry_file import nothing_found
from aloka_sandbox.uploads.opening import Opened
from aloka_sandbox.uploads.upload import PLAIN, Choice, Plan

MOST_ENTRIES = 4
_DIALECT_WORDS = re.compile(r"""["'`](?:ready|readyok|uciok|bestmove ?)(?:\\n)?["'`]""")


@dataclass(frozen=True)
class Entry:
    path: str
    language: Language
    merits: tuple[bool, ...] = ()
    target: str = ""


def list_choices(opened: Opened, limits: Limits) -> list[Choice]:
    """Never empty. Raises `BuildError`."""
    entries = _entries(opened)
    tools: dict[tuple[str, str], Entry] = {}
    choices = []
    for entry in entries:
        for tool, manifest in _tools_for(entry, opened):
            # A tool lists all its programs itself, so it is asked once.
            if tools.setdefault((tool.name, manifest), entry) is entry:
                choices.append(_choice(entry, opened, build=tool.name, manifest=manifest))
        if entry.path.lower().endswith(".jar"):
            names = jars.main_classes(opened.files[entry.path], limits)[:MOST_ENTRIES]
            choices += [_choice(replace(entry, target=name), opened) for name in names or [""]]
        else:
            choices.append(_choice(entry, opened))
    wanted = opened.settings.build
    if wanted in BUILD_TOOLS and not tools:
        tool = BUILD_TOOLS[wanted]
        titles = " or ".join(LANGUAGES[name].title for name in tool.languages)
        raise BuildError(
            f'aloka.toml says build = "{wanted}", but the upload has no {tool.manifests[-1]} '
            f"with sources in {titles}. Add it, or remove that line."
        )
    # A manifest in the top folder says what kind of project this is, unless a bot is in plain view.
    if wanted or (entries[0].merits and not choices[0].looks_like_a_bot):
        choices.sort(key=lambda choice: not choice.plan.manifest or "/" in choice.plan.manifest)
    return choices


def likely_entries(files: Files, languages: list[Language]) -> list[Entry]:
    """What the project declares, then all else that could be the entry, the likeliest first."""
    found = {c.path: (c, language) for language in languages for c in language.candidates(files)}
    declared = [
        Entry(named.path, language, target=named.target)
        for language in languages
        for named in language.declared(files)
    ]
    best = max((merits(candidate) for candidate, _ in found.values()), default=())

    def is_likely(candidate: Candidate) -> bool:
        """Tests and modules are tried only if there is nothing else."""
        is_test = is_aside(candidate.path) and best[0]
        return merits(candidate) == best or (candidate.starts and not is_test)

    def rank(entry: Entry) -> tuple[object, ...]:
        speaks = looks_like_a_bot(files, entry.path)
        return entry.merits == best, speaks, not is_copy(entry.path), entry.merits, -len(entry.path)

    others = [
        Entry(path, language, merits(candidate))
        for path, (candidate, language) in sorted(found.items())
        if is_likely(candidate)
    ]
    ranked = {(e.path, e.target): e for e in (*declared, *sorted(others, key=rank, reverse=True))}
    return list(ranked.values())


def looks_like_a_bot(files: Files, path: str) -> bool:
    content = files.get(path, b"")
    return bool(language_of(path)) and bool(_DIALECT_WORDS.search(text_of(content, 64_000)))


def _entries(opened: Opened) -> list[Entry]:
    if named := opened.named_entry():
        path, language = named
        # A module that only defines a declared function does nothing when it is run.
        declared = [each.target for each in language.declared(opened.files) if each.path == path]
        targets = dict.fromkeys([*declared[:MOST_ENTRIES], ""])
        return [Entry(path, language, target=target) for target in targets]
    chosen = opened.settings.language
    languages = [LANGUAGES[chosen]] if chosen else list(LANGUAGES.values())
    entries = likely_entries(opened.files, languages) or _without_main(opened, languages)
    if not entries:
        raise BuildError(nothing_found(opened.files, languages))
    return entries[:MOST_ENTRIES]


def _without_main(opened: Opened, languages: list[Language]) -> list[Entry]:
    """A build tool may find a main function that we cannot, such as one that a macro writes."""
    for path in sorted(opened.files, key=len):
        language = language_of(path)
        if language and language in languages and _tools_for(Entry(path, language), opened):
            return [Entry(path, language)]
    return []


def _tools_for(entry: Entry, opened: Opened) -> list[tuple[BuildTool, str]]:
    """Each with its outermost manifest around the entry."""
    parts = entry.path.split("/")
    folders = ["/".join(parts[:end]) for end in range(len(parts))]
    found = []
    for tool in BUILD_TOOLS.values():
        if entry.language.name in tool.languages and opened.settings.build in (None, tool.name):
            paths = (posixpath.join(folder, name) for folder in folders for name in tool.manifests)
            if manifest := next((path for path in paths if path in opened.files), None):
                found.append((tool, manifest))
    return found


def _choice(entry: Entry, opened: Opened, build: str = PLAIN, manifest: str = "") -> Choice:
    settings, is_python = opened.settings, entry.language.name == "python"
    package = own_package(opened.files, entry.path, opened.wrappers) if is_python else ""
    plan = Plan(
        entry.language.name,
        package + entry.path,
        settings.dialect,
        settings.args,
        build=build,
        flags=settings.flags,
        manifest=manifest,
        target=entry.target,
        top=opened.top,
        package=package,
        options=settings.options,
    )
    return Choice(plan, entry.merits, looks_like_a_bot(opened.files, entry.path))
