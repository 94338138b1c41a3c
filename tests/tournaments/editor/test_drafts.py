import json
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from aloka.operations.backups import tables
from aloka_sandbox.limits import Limits
from aloka_sandbox.starters import starter_files
from aloka_sandbox.uploads import Upload, inspect_upload, open_upload
from aloka_tournaments.bots import deleting, managing, uploads
from aloka_tournaments.editor import draft_files, drafts
from aloka_tournaments.models import Draft, DraftFile
from aloka_tournaments.refusals import RefusedError
from tests.support.archives import zipped
from tests.support.bots import python_bot

WEIGHTS = bytes(range(256))


def start(cast, files=None):
    return drafts.start_draft(cast.owner.pk, "awale", "python", files or starter_files("python"))


def submit(draft, name=None):
    draft = Draft.objects.get(pk=draft.pk)
    return drafts.submit(draft, name or str(draft), note="", activate=True, exempt=True)


def opened(cast, upload):
    version = uploads.upload_version(cast.owner.pk, "mine", "awale", upload)
    version.plan = asdict(inspect_upload(upload, Limits()))
    return drafts.open_version(cast.owner.pk, version)


def test_a_version_comes_back_from_the_editor_as_it_was_built(cast):
    files = {
        "kit/main.py": python_bot(start="from kit import helper"),
        "kit/helper.py": "# caf\xe9\r\n".encode("cp1252"),
        "kit/data/net.bin": WEIGHTS,
    }
    before = open_upload(zipped(files), Limits())

    draft = opened(cast, zipped(files))
    after = open_upload(drafts.pack(draft), Limits())

    assert (after.plan, after.plan.package) == (before.plan, "kit/")
    assert before.files.items() < after.files.items()
    assert draft.files.get(path="helper.py").text == "# café\n"
    assert draft.files.get(path="data/net.bin").text is None


def test_what_the_upload_form_chose_is_written_in_aloka_toml(cast):
    settings = 'entry = "a.py"\nargs = ["-v"]\n[options]\nentry = {default = 1, min = 0, max = 2}\n'
    files = {"a.py": python_bot(), "b.py": python_bot(), "aloka.toml": settings}

    draft = opened(cast, zipped(files, entry="b.py", dialect="aloka"))

    chosen = {"language": "python", "entry": "b.py", "dialect": "aloka"}
    written = tomllib.loads(draft.files.get(path="aloka.toml").text)
    assert written == tomllib.loads(settings) | chosen


def test_a_version_with_no_source_or_too_much_makes_no_draft(cast, settings):
    with pytest.raises(RefusedError, match="no source code"):
        opened(cast, Upload("bot", Path("/bin/true").read_bytes()))
    settings.ALOKA_MAX_DRAFT_KB = 2
    with pytest.raises(RefusedError, match="at most 2 KB"):
        opened(cast, zipped({"main.py": python_bot(), "net.bin": WEIGHTS * 8}))
    assert not Draft.objects.exists()


def test_a_version_is_opened_in_the_same_draft_until_that_changes(cast):
    version = cast.version()
    draft = drafts.open_version(cast.owner.pk, version)
    assert drafts.open_version(cast.owner.pk, version) == draft

    draft_files.add_file(draft, "more.py")
    assert drafts.open_version(cast.owner.pk, version) != draft


def test_a_new_draft_takes_no_name_that_is_in_use(cast):
    cast.version("my-bot")
    assert [start(cast).name for _ in range(2)] == ["my-bot-2", "my-bot-3"]


def test_submitting_again_goes_to_the_same_bot_even_after_it_is_renamed(cast):
    draft = start(cast)
    first = submit(draft, "Tortue")
    managing.edit_bot(first.bot, name="Lièvre")

    second = submit(draft)

    assert (second.bot, second.number, second.digest) == (first.bot, 2, first.digest)
    with pytest.raises(RefusedError, match="already have a bot named “Lièvre”"):
        submit(draft, "lièvre")


def test_drafts_outlive_their_bot_but_not_their_account(cast):
    draft = start(cast)
    deleting.delete_bot(submit(draft, "gone").bot)
    assert submit(draft).number == 1

    deleting.close_account(cast.owner.pk)
    assert not Draft.objects.exists() and not DraftFile.objects.exists()


def test_drafts_pass_through_a_backups_tables(cast):
    draft = start(cast, {"main.py": "# é\n".encode(), "net.bin": WEIGHTS})
    before = list(draft.files.values("path", "is_text", "history")), drafts.pack(draft)
    saved = {model: json.dumps(list(tables.read_rows(model))) for model in (Draft, DraftFile)}
    Draft.objects.all().delete()

    for model, rows in saved.items():
        tables.insert_rows(model, list(tables.columns_of(model)), json.loads(rows))

    draft = Draft.objects.get()
    assert (list(draft.files.values("path", "is_text", "history")), drafts.pack(draft)) == before
