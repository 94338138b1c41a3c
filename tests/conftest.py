import os
import tempfile

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Tests must not queue for cores behind a site that runs on the same machine.
_core_locks = tempfile.TemporaryDirectory(prefix="aloka-test-cores-")
os.environ["ALOKA_CORE_LOCKS"] = _core_locks.name
