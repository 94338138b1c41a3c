"""`check_health.py web|worker|scheduler` exits with 0 if that part of the stack is doing its job.

It runs every few seconds beside the games, so it leaves Django unloaded.
"""

import os
import socket
import sys
import time
from http.client import HTTPConnection
from pathlib import Path


def setting(name: str) -> str:
    return os.environ.get(name) or Path(os.environ[f"{name}_FILE"]).read_text().strip()


def database_says(query: str, *values: str) -> bool:
    import psycopg

    with psycopg.connect(setting("DATABASE_URL"), connect_timeout=5) as connection:
        return connection.execute(query, values).fetchone() is not None


def web() -> bool:
    connection = HTTPConnection("127.0.0.1", 8000, timeout=5)
    connection.request("GET", "/healthz")
    return connection.getresponse().status == 200


def worker() -> bool:
    """A worker reports only once its sandbox and languages have passed their tests."""
    if os.environ.get("ALOKA_WORKER_KEY") or os.environ.get("ALOKA_WORKER_KEY_FILE"):
        reported = Path(os.environ["ALOKA_DATA"]) / "reported"
        return reported.exists() and time.time() - reported.stat().st_mtime < 30
    return database_says(
        "SELECT 1 FROM tournaments_worker"
        " WHERE starts_with(name, %s) AND seen_at > now() - interval '30 seconds'",
        f"{socket.gethostname()}:",
    )


def scheduler() -> bool:
    return database_says(
        "SELECT 1 FROM tournaments_pulse WHERE seen_at > now() - interval '30 seconds'"
    )


sys.exit(not {"web": web, "worker": worker, "scheduler": scheduler}[sys.argv[1]]())
