"""PostgreSQL, PgBouncer and Redis servers of our own, on loopback, to restart at will."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support.parts import need, need_program


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=120, pause=0.1):
    """The first true value of `condition`. The bound is for hangs: it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(pause)
    return value


class Server:
    stop_signal = signal.SIGTERM
    user = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="aloka-test-server-"))
        self.process = None
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, cwd=self.folder, user=self.user
            )
        wait_for(self._is_up, type(self).__name__)

    def stop(self, number=None):
        self.process.send_signal(number or self.stop_signal)
        self.process.wait()

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        return self.answers()


class Postgres(Server):
    stop_signal = signal.SIGINT
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __init__(self, *, durable=False):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
        need(found[0], "PostgreSQL's server is not installed")
        super().__init__()
        self._programs = Path(found[0]).resolve().parent
        self._durable = durable
        self._numbers = count(1)
        options = ["--auth=trust", "--username=aloka", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run(
            [self._programs / "initdb", *options, "data"],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def command(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self._programs / "postgres", *options, *([] if self._durable else ["-F"])]

    def answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgres://aloka@127.0.0.1:{self.port}/{name}"


class PgBouncer(Server):
    """In front of every database of `postgres`, with Debian's defaults but for `settings`."""

    stop_signal = signal.SIGKILL  # It waits for its clients otherwise.
    user = Postgres.user

    def __init__(self, postgres, **settings):
        self._program = shutil.which("pgbouncer", path="/usr/sbin") or need_program("pgbouncer")
        super().__init__()
        self._postgres = postgres
        settings |= {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": ""}
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=aloka\n"
            "[pgbouncer]\nauth_type = any\n"
            + "".join(f"{name} = {value}\n" for name, value in settings.items())
        )

    def command(self):
        return [self._program, "pgbouncer.ini"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def new_database(self):
        return self._postgres.new_database().replace(f":{self._postgres.port}/", f":{self.port}/")


class Redis(Server):
    def __init__(self):
        self._program = need_program("redis-server")
        super().__init__()
        self._numbers = count()
        self.client = redis.Redis("127.0.0.1", self.port)

    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--databases", "256"]
        return [self._program, *options, "--save", ""]

    def answers(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def new_database(self):
        return f"redis://127.0.0.1:{self.port}/{next(self._numbers)}"


class TlsRedis(Redis):
    """It also speaks TLS, as `localhost`, with a `certificate` that it has signed itself."""

    def __init__(self):
        openssl = need_program("openssl")
        super().__init__()
        self.tls_port = free_port()
        self.certificate = self.folder / "certificate.pem"
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key"]
        name = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        line = [openssl, "req", "-x509", *key, *name, "-out", self.certificate]
        subprocess.run(line, cwd=self.folder, check=True, capture_output=True)

    def command(self):
        return [
            *super().command(),
            *("--tls-port", str(self.tls_port), "--tls-auth-clients", "no"),
            *("--tls-cert-file", self.certificate, "--tls-key-file", "key"),
        ]


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture
def server_stack(postgres, redis_server):
    """The settings of a site on PostgreSQL and Redis, both empty."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.new_database()}


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def stack(request):
    """The settings of each of the two stacks."""
    return {} if request.param == "sqlite" else request.getfixturevalue("server_stack")
