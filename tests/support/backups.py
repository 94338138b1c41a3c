"""Looking into backups and into the sites that they come from."""

import sqlite3
import zipfile
from contextlib import closing


def altered(backup, target, prefix, change):
    """A copy in which `change` gives the content of the members so named, or None to drop them."""
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            content = change(old.read(name)) if name.startswith(prefix) else old.read(name)
            if content is not None:
                new.writestr(name, content)
    return target


def query(site, statement):
    """On a site that uses SQLite."""
    with closing(sqlite3.connect(site.data / "aloka.sqlite3", timeout=60)) as database, database:
        return database.execute(statement).fetchall()


def stored_files(site):
    files = [path for path in (site.data / "files").rglob("*") if path.is_file()]
    return {path.name: path.read_bytes() for path in files}


def refusal(site, *arguments, **settings):
    done = site.run(*arguments, check=False, **settings)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr
