import json
import posixpath
import re
from collections.abc import Iterator

from aloka_sandbox.interface import BOT_FOLDER
from aloka_sandbox.languages.language import (
    BUILT,
    Declared,
    Files,
    Language,
    Project,
    Recipe,
    support_file,
)
from aloka_sandbox.languages.release_1_0 import entries
from aloka_sandbox.languages.scanning.sources import sources, text_of
from aloka_sandbox.languages.toolchains import Toolchain, find_programs, installed_at

_SUFFIXES = (".js", ".mjs", ".cjs")
NODE_FOLDERS = (
    "$NVM_DIR/versions/node/*/bin",
    "~/.nvm/versions/node/*/bin",
    "~/.local/share/fnm/node-versions/*/installation/bin",
    "/opt/node*/bin",
)
_ES_MODULE = re.compile(r"""^(?:import[ {*"']|export[ {]|for await|await )""", re.MULTILINE)
_COMMON_JS = re.compile(r"\bmodule\.exports\b|^exports\.", re.MULTILINE)


def _locate() -> Iterator[Toolchain]:
    for program in find_programs("node", *NODE_FOLDERS, ask_shim=("-p", "process.execPath")):
        yield installed_at(program, "node", ["lib/lib*.so*"])


def _declared(files: Files) -> Iterator[Declared]:
    """What `npm start` runs, then the package's commands, then its main module."""
    package = entries.package_json(files)
    scripts, commands = package.get("scripts"), package.get("bin")
    start = str(scripts.get("start", "")) if isinstance(scripts, dict) else ""
    names: list[object] = [word.strip("'\"") for word in start.split() if word != "node"]
    names += commands.values() if isinstance(commands, dict) else [commands]
    for name in (*names, package.get("main")):
        if isinstance(name, str):
            path = posixpath.normpath(name.replace("\\", "/"))
            found = (path + end for end in ("", ".js", "/index.js") if path + end in files)
            yield from (Declared(path) for path in found if path.endswith(_SUFFIXES))


def _module_type(project: Project) -> Files:
    """Before version 20.19, Node takes `.js` for an ES module only if package.json says so."""
    package = entries.package_json(project.files)
    texts = sources(project.files, (".js",)).values()
    if "type" in package or any(map(_COMMON_JS.search, texts)):
        return {}
    if not _ES_MODULE.search(text_of(project.files[project.entry])):
        return {}
    return {"package.json": json.dumps(package | {"type": "module"}).encode()}


def _recipe(project: Project) -> Recipe:
    node, entry = project.toolchain.program, f"{BOT_FOLDER}/{project.entry}"
    heap = f"--max-old-space-size={project.limits.memory_mb}"
    return Recipe(
        build=[node, "--check", entry],
        argv=[node, heap, "--v8-pool-size=1", "--require", f"{BUILT}/codingame.cjs", entry],
        added_files={**support_file("codingame.cjs"), **_module_type(project)},
    )


JAVASCRIPT = Language(
    name="javascript",
    title="JavaScript",
    aliases=("js", "node", "nodejs"),
    suffixes=_SUFFIXES,
    usual_entry="main.js",
    candidates=entries.in_javascript,
    declared=_declared,
    locate=_locate,
    in_image=Toolchain("node"),
    oldest_version=(16,),
    install_hint="Install Node.js: apt install nodejs",
    libraries="those built into Node.js; nothing is installed, and node_modules is left out",
    recipe=_recipe,
    self_test="console.log(readline());",
    flush_hint=(
        "Answer with console.log(move), and read the input a line at a time: "
        "it does not end until the match does."
    ),
    stderr_hint='Write debugging text with console.error("...").',
)
