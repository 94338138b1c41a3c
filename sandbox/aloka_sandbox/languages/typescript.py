import re
from collections.abc import Iterator
from dataclasses import replace

from aloka_sandbox.interface import BOT_FOLDER, Mount
from aloka_sandbox.languages.javascript import JAVASCRIPT, NODE_FOLDERS
from aloka_sandbox.languages.language import (
    BUILT,
    Candidate,
    Declared,
    Files,
    Language,
    Project,
    Recipe,
    support_file,
)
from aloka_sandbox.languages.scanning.sources import is_aside, sources, stem_of, text_of
from aloka_sandbox.languages.toolchains import TOOLCHAINS_FOLDER, Toolchain, find_programs

_SUFFIXES = (".ts", ".mts", ".cts")
_PACKAGE = f"{TOOLCHAINS_FOLDER}/typescript"
_VERSION = "require(`${process.env.TYPESCRIPT}/package.json`).version"
_PLACES = (".", "lib/node_modules/typescript")
"""`tsc` is in the package's own `bin`, or in that of a prefix."""
_TYPES_ONLY = (".d.ts", ".d.mts", ".d.cts")
_IMPORT = re.compile(r"""\b(?:require|import|from)[ (]{0,3}["']([^"'\n/]{0,40}/[^"'\n]{1,200})""")
_READS_INPUT = re.compile(r"\bstdin\b|\breadline\(|\breadSync\(")
_DECLARING = [
    re.compile(rf'"{key}"\s{{0,80}}:\s{{0,80}}"([^"\n]{{1,200}})"')
    for key in ("start", "bin", "main")
]


def _locate() -> Iterator[Toolchain]:
    for tsc in find_programs("tsc", *NODE_FOLDERS):
        for package in (tsc.parent.parent / place for place in _PLACES):
            compiler = package / "lib" / "typescript.js"
            for node in JAVASCRIPT.locate() if compiler.is_file() else ():
                yield replace(
                    node,
                    mounts=(*node.mounts, Mount(package.resolve(), _PACKAGE)),
                    environment={**node.environment, "TYPESCRIPT": _PACKAGE},
                    stamp=f"{node.stamp} {compiler} {compiler.stat().st_size}",
                )


def _candidates(files: Files) -> Iterator[Candidate]:
    texts = sources(files, _SUFFIXES)
    imported = {
        stem_of(name)
        for path in texts
        if not is_aside(path)
        for name in _IMPORT.findall(texts[path])
    }
    for path, text in texts.items():
        is_imported = stem_of(path) in imported
        if not path.lower().endswith(_TYPES_ONLY):
            yield Candidate(
                path,
                starts=not is_imported or "require.main" in text,
                imported=is_imported,
                reads_input=bool(_READS_INPUT.search(text)),
            )


def _declared(files: Files) -> Iterator[Declared]:
    """package.json often names what the compiler makes of the entry, such as dist/index.js."""
    package = text_of(files.get("package.json", b""))
    named = [found[1] for key in _DECLARING if (found := key.search(package))]
    stems = [stem_of(word) for word in " ".join(named).split() if re.search(r"\.[cm]?[jt]s$", word)]
    own = [path for path in files if path.lower().endswith(_SUFFIXES) and not is_aside(path)]
    for stem in stems:
        yield from (Declared(path) for path in sorted(own, key=len) if stem_of(path) == stem)


def _recipe(project: Project) -> Recipe:
    node, entry = project.toolchain.program, f"{BOT_FOLDER}/{project.entry}"
    heap = f"--max-old-space-size={project.limits.memory_mb}"
    return Recipe(
        build=[node, f"{BUILT}/compile_typescript.cjs", entry],
        argv=[
            *(node, heap, "--v8-pool-size=1", "--enable-source-maps"),
            *("--require", f"{BUILT}/codingame.cjs", f"{entry[:-2]}js"),
        ],
        added_files=support_file("codingame.cjs") | support_file("compile_typescript.cjs"),
    )


TYPESCRIPT = Language(
    name="typescript",
    title="TypeScript",
    aliases=("ts",),
    suffixes=_SUFFIXES,
    usual_entry="main.ts",
    candidates=_candidates,
    declared=_declared,
    locate=_locate,
    in_image=Toolchain("node", environment={"TYPESCRIPT": "/usr/local/lib/typescript"}),
    version_command=lambda tools: (tools.program, "-p", _VERSION),
    oldest_version=(4, 8),
    install_hint="Install Node.js and TypeScript: apt install nodejs node-typescript",
    libraries=JAVASCRIPT.libraries,
    recipe=_recipe,
    advice={
        r"Cannot find the package": (
            "Builds have no network, and only the modules built into Node.js are installed. "
            "Copy the package's source into the upload, outside node_modules."
        )
    },
    self_test="const line: string = readline();\nconsole.log(line);",
    flush_hint=JAVASCRIPT.flush_hint,
    stderr_hint=JAVASCRIPT.stderr_hint,
)
