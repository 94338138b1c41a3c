"""Ends a half-started sandbox whose worker is killed.

`bwrap` dies with the worker at once, but its child ties itself to `bwrap` only when the sandbox
stands. Until then it would be left waiting for good. So the two start in the process group of a
shell, which kills the group if its pipe from the worker closes.
"""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def launch_group() -> Iterator[int]:
    """Gives the group's id. Its members are killed unless the block ends without an error."""
    with subprocess.Popen(
        ["/bin/sh", "-c", "read -r _; kill -9 0"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={},
        cwd="/",
        process_group=0,
    ) as guard:
        yield guard.pid
        guard.kill()
        guard.wait()
