"""Builds uploads in a sandbox, once each."""

import functools
import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import Any, Self

from aloka_sandbox.building.build_failures import disk_faults
from aloka_sandbox.building.build_job import BuildJob
from aloka_sandbox.building.cache import Cache, digest
from aloka_sandbox.building.toolbox import Installed, LanguageOffError, Tool, Toolbox, command_for
from aloka_sandbox.errors import BuildError, ProgramError, SandboxFaultError
from aloka_sandbox.interface import Command, Mount, Sandbox
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.build_tools import BUILD_TOOLS
from aloka_sandbox.languages.language import Language
from aloka_sandbox.languages.toolchains import Toolchain
from aloka_sandbox.libraries.locked import need_of
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Choice, Contents, Plan, Upload, open_upload
from aloka_sandbox.uploads.upload import PLAIN

_SELF_TEST_LINE = b"aloka"
_SELF_TEST_MS = 5000


@dataclass(frozen=True)
class Program:
    command: Command
    plan: Plan
    log: str

    def with_options(self, values: Mapping[str, float]) -> Self:
        """The same build, started with these values. Any other option has its default."""
        options, argv = self.plan.options, self.command.argv
        given = (option.argument(values.get(option.name, option.default)) for option in options)
        argv = (*argv[: len(argv) - len(options)], *given)
        return replace(self, command=replace(self.command, argv=argv))


class Builder:
    """Any method may raise `SandboxFaultError`. Builders may share a cache folder.

    Python bots can import each of `python_mounts`, by the last name of its target.
    A build that is not in the cache runs inside `on_a_core()`.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        cache_folder: Path,
        limits: Limits,
        python_mounts: Iterable[Mount] = (),
        on_a_core: Callable[[], AbstractContextManager[object]] = nullcontext,
        libraries_folder: Path | None = None,
    ) -> None:
        self.sandbox = sandbox
        self.limits = limits
        self._on_a_core = on_a_core
        self._cache = Cache(cache_folder)
        self._toolbox = Toolbox(sandbox, self._cache, python_mounts, libraries_folder)

    def toolchains(self) -> dict[str, Installed]:
        """The languages that are on."""
        installed = {}
        for name, language in LANGUAGES.items():
            with suppress(LanguageOffError), disk_faults(self._cache.folder):
                installed[name] = self._describe(language)
        return installed

    def toolchain(self, language: str) -> Toolchain:
        """Raises `LanguageOffError`."""
        with disk_faults(self._cache.folder):
            return self._toolbox.tool(LANGUAGES[language]).toolchain

    def with_libraries(self, upload: Upload) -> Plan:
        """The upload's plan, with the libraries here that it imports. Raises as `build`."""
        assert upload.plan
        with disk_faults(self._cache.folder):
            if not self._toolbox.tool(LANGUAGES[upload.plan.language]).installed:
                return upload.plan
        return replace(upload.plan, libraries=self._imported(open_upload(upload, self.limits)))

    def build_tools(self) -> dict[str, Installed]:
        """Those that are on."""
        installed = {}
        for name, tool in BUILD_TOOLS.items():
            with suppress(LanguageOffError), disk_faults(self._cache.folder):
                installed[name] = Installed(tool.title, self._toolbox.tool(tool).version, "")
        return installed

    def build(self, upload: Upload) -> Program:
        """By the upload's plan, or else by the likeliest. A failure is never cached.

        Raises `UploadRefusedError` or `BuildError`.
        """
        if upload.plan is None:
            return self._build(upload)
        # The dialect has no part in a build, so the games use the one that the trial made.
        plan = replace(upload.plan, dialect=None)
        program = self._build(Upload(upload.filename, upload.content, plan.language, plan=plan))
        return replace(program, plan=replace(plan, dialect=upload.dialect or upload.plan.dialect))

    def targets(self, upload: Upload) -> list[Choice]:
        """Asks the tool of the upload's plan for its programs. Never empty. Raises as `build`."""
        assert upload.plan
        with disk_faults(self._cache.folder):
            key = self._key(digest("targets", self._source_key(upload)), upload.plan)
            record = self._cache.read(key)
            if record is None:
                with self._on_a_core(), self._cache.workspace() as workspace:
                    found = self._survey(open_upload(upload, self.limits))
                    record = {"choices": list(map(asdict, found))}
                    self._cache.store(key, workspace, record)
        return [
            Choice(Plan.from_dict(each["plan"]), tuple(each["merits"]), each["looks_like_a_bot"])
            for each in record["choices"]
        ]

    def conditions(self, plan: Plan) -> str:
        """The same on any worker on which a build by this plan should end in the same way."""
        with disk_faults(self._cache.folder):
            tools = [
                (
                    tool.version,
                    sorted(mount.target for mount in tool.toolchain.mounts),
                    list(map(str, tool.toolchain.libraries)),
                )
                for tool in self._tools(plan)
            ]
        # Without a tool of the project's, our own recipe is a part of the toolchain.
        recipes = "" if plan.build in BUILD_TOOLS else _recipes_stamp()
        return digest(tools, self.sandbox.fingerprint, self.limits, recipes)

    def still_has(self, program: Program) -> bool:
        """Whether what `build` once returned can still be started. Asking counts as a use."""
        with disk_faults(self._cache.folder):
            return self._cache.read(program.command.folder.parent.name) is not None

    def keep_briefly(self, program: Program) -> None:
        """For a draft's build: an author makes hundreds, and seldom needs one again."""
        with disk_faults(self._cache.folder):
            self._cache.keep_briefly(program.command.folder.parent.name)

    def self_test(self, language: str) -> Installed:
        """Builds and runs a small program afresh. Raises `BuildError`, which says how to fix."""
        tested = LANGUAGES[language]
        with disk_faults(self._cache.folder), self._cache.workspace() as workspace:
            tool = self._toolbox.tool(tested)
            contents = open_upload(self._sample(tested, tool, workspace / "sample"), Limits())
            record = self._compile(contents, workspace / "bot")
            command = command_for(
                tool.toolchain, record["argv"], workspace / "bot", record["environment"]
            )
            with closing(self.sandbox.start(command, self.limits)) as process:
                try:
                    answer = process.ask(_SELF_TEST_LINE + b"\n", _SELF_TEST_MS)[0].strip()
                except ProgramError as error:
                    raise BuildError(
                        f"The {tested.title} test program {error.detail}.\n{process.take_log()}"
                    ) from error
        if answer != _SELF_TEST_LINE:
            raise BuildError(f"The {tested.title} test program gave the wrong answer {answer!r}.")
        return self._describe(tested)

    def prune(self, older_than: timedelta) -> int:
        """Removes what `build` has not returned for so long, and says how many entries went."""
        with disk_faults(self._cache.folder):
            return self._cache.prune(older_than.total_seconds())

    def _build(self, upload: Upload) -> Program:
        source_key = self._source_key(upload)
        with disk_faults(self._cache.folder):
            # A key names its tools, so that a hit need not unpack the upload to learn them.
            for key in self._cache.keys_starting(source_key):
                _, language, build, _ = key.split("-")
                is_current = key == self._key(source_key, Plan(language, "", build=build))
                if is_current and (record := self._cache.read(key)):
                    return self._program(key, record)

            with self._on_a_core(), self._cache.workspace() as workspace:
                contents = open_upload(upload, self.limits)
                if not upload.plan:
                    plan = replace(contents.plan, libraries=self._imported(contents))
                    contents = replace(contents, plan=plan)
                if contents.plan.build in BUILD_TOOLS and not contents.plan.output:
                    contents = replace(contents, plan=self._survey(contents)[0].plan)
                key = self._key(source_key, contents.plan)
                record = self._compile(contents, workspace / "bot")
                self._cache.store(key, workspace, record)
            return self._program(key, record)

    def _describe(self, language: Language) -> Installed:
        tool = self._toolbox.tool(language)
        own = [name for name, each in BUILD_TOOLS.items() if language.name in each.languages]
        return Installed(
            language.title,
            tool.version,
            " ".join(language.flags),
            {library.name: library.version for library in tool.installed},
            {
                module: need_of(language.name, library.name)
                for library in tool.installed
                for module in library.modules
            },
            tuple(name for name in own if name in self.build_tools()),
        )

    def _imported(self, contents: Contents) -> tuple[str, ...]:
        installed = self._toolbox.tool(LANGUAGES[contents.plan.language]).installed
        modules = contents.imports() if installed else set()
        return tuple(library.name for library in installed if modules & set(library.modules))

    def _source_key(self, upload: Upload) -> str:
        return digest(
            hashlib.sha256(upload.content).hexdigest(),
            upload,
            self.limits,
            self.sandbox.name,
            self.sandbox.fingerprint,
            _recipes_stamp(),
        )

    def _key(self, source_key: str, plan: Plan) -> str:
        tools = digest([tool.key for tool in self._tools(plan)])
        return f"{source_key}-{plan.language}-{plan.build}-{tools}"

    def _tools(self, plan: Plan) -> list[Tool]:
        """The language's, and then the project's own if the plan has one."""
        language, own = LANGUAGES[plan.language], BUILD_TOOLS.get(plan.build)
        tool = self._toolbox.tool(language).using(language, plan.libraries)
        return [tool, self._toolbox.tool(own)] if own else [tool]

    def _job(self, contents: Contents) -> BuildJob:
        tools = self._tools(contents.plan)
        return BuildJob(contents, tools, self.sandbox, self.limits, self._cache)

    def _survey(self, contents: Contents) -> list[Choice]:
        with self._cache.workspace() as workspace:
            return self._job(contents).survey(workspace / "bot")

    def _compile(self, contents: Contents, folder: Path) -> dict[str, Any]:
        recipe, log = self._job(contents).compile(folder)
        options = (option.argument(option.default) for option in contents.plan.options)
        return {
            "plan": asdict(contents.plan),
            "argv": [*recipe.argv, *contents.plan.args, *options],
            "environment": dict(recipe.environment),
            "log": log,
        }

    def _program(self, key: str, record: dict[str, Any]) -> Program:
        plan = Plan.from_dict(record["plan"])
        toolchain = self._tools(replace(plan, build=PLAIN))[0].toolchain
        folder = self._cache.path(key) / "bot"
        command = command_for(toolchain, record["argv"], folder, record["environment"])
        return Program(command, plan, record["log"])

    def _sample(self, language: Language, tool: Tool, folder: Path) -> Upload:
        if language.self_test is not None:
            return Upload(f"Main{language.suffixes[0]}", language.self_test.encode())
        folder.mkdir()
        copy = command_for(tool.toolchain, ("sh", "-c", "cat /bin/cat > cat"), folder, {})
        done = self.sandbox.run(copy, self.limits)
        if done.exit_code != 0:
            raise SandboxFaultError(f"The sandbox could not copy /bin/cat: {done.output}")
        return Upload("cat", (folder / "cat").read_bytes())


@functools.cache
def _recipes_stamp() -> str:
    """Changes with the code that shapes a build, so that an upgrade builds everything again."""
    package = Path(__file__).parents[1]
    paths = [
        path
        for part in ("building", "languages", "uploads")
        for path in sorted((package / part).rglob("*"))
        if path.suffix in (".py", ".cjs", ".sh")
    ]
    paths.append(package / "elf.py")
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
