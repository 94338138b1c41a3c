"""What `aloka restore` makes of a file that is not a whole backup."""

import json
import os
import random
import zipfile

import pytest

from aloka.operations.backups import archive
from aloka.operations.backups.archive import BackupError, Manifest
from tests.support.backups import altered
from tests.support.releases import releases

BACKUP = releases()[0].backup


def read_all(path):
    with archive.reading(path) as backup:
        backup.check()
        rows = {label: list(backup.rows(label)) for label in backup.manifest.tables}
        return backup.manifest, rows, [backup.upload(digest) for digest in backup.manifest.uploads]


def write(path, rows=()):
    manifest = Manifest(release="1", made_at="today", secret_key="key", migrations=[])
    with archive.writing(path, manifest) as writer:
        writer.add_table("games", ["text"], rows)


@pytest.mark.parametrize("content", [b"", b"hello", b"SQLite format 3\0" + bytes(999), b"PK\3\4"])
def test_another_kind_of_file_is_named_as_such(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(BackupError, match="is not a file that `aloka backup` made"):
        read_all(tmp_path / "file")


def test_a_folder_another_zip_and_a_missing_file_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "bot.zip", "w") as other:
        other.writestr("manifest.json", "{}")
    for path in (tmp_path, tmp_path / "bot.zip"):
        with pytest.raises(BackupError, match="is not a file that"):
            read_all(path)
    with pytest.raises(BackupError, match="There is no file"):
        read_all(tmp_path / "absent")


@pytest.mark.parametrize("kept", [0.01, 0.5, 0.9999])
def test_a_truncated_backup_is_damaged(tmp_path, kept):
    content = BACKUP.read_bytes()
    (tmp_path / "file").write_bytes(content[: int(kept * len(content))])
    with pytest.raises(BackupError, match="is damaged"):
        read_all(tmp_path / "file")


def test_a_flipped_bit_is_found_or_changes_nothing(tmp_path):
    content, whole, chance = BACKUP.read_bytes(), read_all(BACKUP), random.Random(1)
    found = 0
    for _ in range(150):
        flipped = bytearray(content)
        # Half of them in the zip's index, which no checksum covers.
        place = chance.randrange(chance.choice([0, len(content) - 2500]), len(content))
        flipped[place] ^= 1 << chance.randrange(8)
        (tmp_path / "file").write_bytes(flipped)
        try:
            assert read_all(tmp_path / "file") == whole
        except BackupError:
            found += 1
    assert found > 50


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("manifest.json", lambda old: json.dumps({"format": 2}), "made by a newer release"),
        ("manifest.json", lambda old: "[]", "manifest cannot be read"),
        ("manifest.json", lambda old: None, "manifest cannot be read"),
        ("tables/tournaments.game.jsonl", lambda old: None, "game.jsonl is missing"),
        ("tables/tournaments.game.jsonl", lambda old: "", "has 0 rows instead of"),
        ("uploads/", lambda old: old + b"\n", "is not what was uploaded"),
    ],
)
def test_a_backup_that_was_edited_is_refused(tmp_path, member, change, cause):
    with pytest.raises(BackupError, match=cause):
        read_all(altered(BACKUP, tmp_path / "file", member, change))


def test_a_backup_is_private_whatever_the_umask_and_the_file_it_replaces(tmp_path):
    write(tmp_path / "file")
    (tmp_path / "file").chmod(0o644)
    before = os.umask(0)
    try:
        write(tmp_path / "file", [["Awalé \U0001f331\n\u2028"]])
    finally:
        os.umask(before)
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
    assert read_all(tmp_path / "file")[1] == {"games": [["Awalé \U0001f331\n\u2028"]]}


def test_a_backup_that_is_interrupted_leaves_the_one_before(tmp_path):
    def rows():
        yield ["new"]
        assert read_all(tmp_path / "file")[1] == {"games": [["old"]]}
        raise KeyboardInterrupt

    write(tmp_path / "file", [["old"]])
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "file", rows())
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
    assert read_all(tmp_path / "file")[1] == {"games": [["old"]]}


def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    (tmp_path / "aloka.sqlite3").write_text("precious")
    with pytest.raises(BackupError, match="exists and is no backup"):
        write(tmp_path / "aloka.sqlite3")
    with pytest.raises(BackupError, match="is a folder"):
        write(tmp_path)
    assert (tmp_path / "aloka.sqlite3").read_text() == "precious"
