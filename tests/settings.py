"""Settings for tests, which must never touch the site that the environment describes."""

import os
import tempfile

for _name in list(os.environ):
    _is_ours = _name.startswith(("ALOKA_", "DATABASE_URL", "REDIS_URL"))
    if _is_ours and not _name.startswith("ALOKA_TEST_"):
        del os.environ[_name]

_folder = tempfile.TemporaryDirectory(prefix="aloka-test-data-")
os.environ["ALOKA_DATA"] = _folder.name
_servers = {
    name: os.environ.get(f"ALOKA_TEST_{name}", "") for name in ("DATABASE_URL", "REDIS_URL")
}
os.environ.update(_servers)

from aloka.settings import *  # noqa: E402, F403
from aloka.settings import CACHES, DATABASES  # noqa: E402

for _name in _servers:
    del os.environ[_name]

if not _servers["DATABASE_URL"]:
    # A file, not memory, so that threads meet the locks that processes do.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/test.sqlite3"}

if _servers["REDIS_URL"]:
    # In the database, this cache would outlive a test, and add to its count of queries.
    CACHES["default"] = {
        "BACKEND": "aloka.backends.folder_cache.JsonFolderCache",
        "LOCATION": f"{_folder.name}/cache",
    }

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client begins by reading the headers of every static file.
WHITENOISE_AUTOREFRESH = True
