"""`aloka restore`."""

from pathlib import Path
from typing import Annotated

import typer

from aloka.cli.site.backup import describe_contents, explaining_failure, stopping_cleanly
from aloka.cli.site.startup import set_up_django
from aloka.cli.terminal import printable


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `aloka backup` wrote.")],
    replace_unused: Annotated[
        bool,
        typer.Option(
            "--replace-unused", help="Replace a site that has only what its first start made."
        ),
    ] = False,
) -> None:
    """Load a backup into a new site.

    It works on SQLite and on PostgreSQL. It refuses a site that already has data.

    Example: DATABASE_URL=postgres://... aloka restore aloka.backup
    """
    set_up_django()
    from aloka.common_settings import environment
    from aloka.operations.backups.restoring import restore_site

    with stopping_cleanly(), explaining_failure(f"Cannot restore {file}"):
        manifest = restore_site(file.expanduser(), replace_unused=replace_unused)
    print(printable(f"Restored {describe_contents(manifest)}, as of {manifest.made_at}."))
    if environment.text("ALOKA_SECRET_KEY") not in ("", manifest.secret_key):
        print("ALOKA_SECRET_KEY is not the old site's, so everyone will have to log in again.")
    print("Start the site, and unfinished events go on.")
