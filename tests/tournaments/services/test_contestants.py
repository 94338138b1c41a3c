from datetime import timedelta

import pytest
from django.core.files.storage import default_storage

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.limits import Limits
from aloka_tournaments.arena.arena import Arena
from aloka_tournaments.services import sources
from aloka_tournaments.work import contestants


def test_an_upload_is_fetched_again_only_once_its_build_is_gone(
    cast, sandbox, tmp_path, monkeypatch
):
    arena = Arena(sandbox, tmp_path, Limits())
    monkeypatch.setattr(contestants, "own_arena", lambda: arena)
    version = cast.version("before")
    program = contestants.contestant_of(version).program
    default_storage.delete(sources.path_of(version.digest))
    version.bot.name = "after"

    again = contestants.contestant_of(version)
    assert (again.name, again.program) == ("after", program)

    arena.builder.prune(timedelta(seconds=-1))
    with pytest.raises(SandboxFaultError, match="Cannot read"):
        contestants.contestant_of(version)
