import gc
import os
import signal
import tempfile

import pytest
from django.core.cache import caches
from django.utils import translation
from hypothesis import HealthCheck, settings

from aloka.templatetags import match_box

pytest_plugins = [
    "tests.support.cast",
    "tests.support.browser",  # After `cast`, which it imports.
    "tests.support.clubs",
    "tests.support.sandboxes",
    "tests.support.servers",
    "tests.support.mail",  # After `servers`, which it imports.
    "tests.support.site",
]

gc.set_threshold(50_000)  # As the `aloka` command does.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests must not queue for cores behind a site that runs on the same machine.
_core_locks = tempfile.TemporaryDirectory(prefix="aloka-test-cores-")
os.environ["ALOKA_CORE_LOCKS"] = _core_locks.name

# Without keys, boto3 would ask a cloud's metadata address for some.
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"


@pytest.fixture(autouse=True)
def _forget_earlier_requests():
    """Ids and revisions repeat from test to test, and a request leaves its language active."""
    translation.deactivate()
    match_box._render.cache_clear()
    for cache in caches.all():
        cache.clear()
