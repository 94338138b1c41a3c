"""The project's Compose files, run from a copy of the checkout on stand-in images."""

import functools
import os
import secrets
import shutil
import subprocess

from tests.support.images import BOT, base_image, docker, one_builder
from tests.support.parts import CHECKOUT, need
from tests.support.site import Site

APP = "aloka-test-app"
SERVERS = "aloka-test-servers"
_COPIED = (
    *("engines", "platform", "sandbox", "tournaments", "docker", "Dockerfile", ".dockerignore"),
    *("LICENSE", "README.md", "pyproject.toml", "requirements.lock"),
    *(path.name for path in CHECKOUT.glob("docker-compose*.yml")),
)


@functools.cache
def compose_command():
    for command in (("docker", "compose"), ("docker-compose",)):
        if shutil.which(command[0]):
            asked = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if asked.returncode == 0 and not asked.stdout.startswith("1."):
                return command
    return need(False, "Docker Compose 2.24 or later is not installed")


@functools.cache
def servers_image():
    folder, base = CHECKOUT / "tests" / "compose", base_image()
    with one_builder():
        recipe = ["--file", folder / "stand-ins.Dockerfile", "--build-arg", f"BASE={base}"]
        docker("build", "--force-rm", "--tag", SERVERS, *recipe, folder)
    return SERVERS


class Project:
    """`with Project(folder, **settings) as project` removes all that it made afterwards."""

    def __init__(self, folder, *files, **settings):
        self.folder = folder
        self.files = list(files or ["docker-compose.yml"])
        self.name = f"aloka-test-{secrets.token_hex(4)}"
        self._command = compose_command()
        folder.mkdir(exist_ok=True)
        for name in _COPIED:
            if (CHECKOUT / name).is_dir():
                shutil.copytree(
                    CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
                )
            else:
                shutil.copy(CHECKOUT / name, folder)
        settings = {
            "ALOKA_BASE_IMAGE": base_image(),
            "ALOKA_IMAGE": APP,
            "ALOKA_BOT_IMAGE": BOT,
            "ALOKA_POSTGRES_IMAGE": servers_image(),
            "ALOKA_REDIS_IMAGE": servers_image(),
            "ALOKA_LADDER": "off",
            "ALOKA_MAX_STARVED_PERCENT": "100",
            **settings,
        }
        (folder / ".env").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.compose("down", "--volumes", "--remove-orphans", "--timeout", "0")

    def add_file(self, name, text):
        (self.folder / name).write_text(text)
        self.files.append(name)

    def compose(self, *arguments, check=True):
        files = [word for name in self.files for word in ("--file", name)]
        ours = ("ALOKA_", "DATABASE_URL", "REDIS_URL", "COMPOSE_")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        done = subprocess.run(
            [*self._command, "--project-name", self.name, *files, *arguments],
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if check and done.returncode:
            logs = self.compose("logs", "--tail", "30", check=False).stdout
            raise AssertionError(f"{done.stdout[-4000:]}\n{done.stderr[-4000:]}\n{logs}")
        return done

    def up(self, *arguments):
        """Returns once every service passes its health check."""
        self.compose("up", "--wait", "--wait-timeout", "400", *arguments)

    def inside(self, service, *command):
        return self.compose("exec", "-T", service, *command).stdout.strip()

    def containers(self, service):
        return self.compose("ps", "--quiet", service).stdout.split()


class ComposeSite(Site):
    def __init__(self, folder, **settings):
        super().__init__(folder)
        self.project = Project(folder, ALOKA_LISTEN=f"127.0.0.1:{self.port}", **settings)

    def run(self, *arguments):
        return self.project.compose("exec", "-T", "web", "aloka", *arguments)

    def ask_database(self, query):
        return self.project.inside("database", "psql", "-Ualoka", "-Atc", query).splitlines()
