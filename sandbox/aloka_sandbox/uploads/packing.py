"""Makes an upload of a file or folder on this machine."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from aloka_sandbox.languages.release_1_0.layout import is_settings_file
from aloka_sandbox.limits import MB, Limits
from aloka_sandbox.uploads import refusals
from aloka_sandbox.uploads.aloka_toml import read_exclusions
from aloka_sandbox.uploads.clutter import Parts, exclusions, is_clutter
from aloka_sandbox.uploads.encodings import decode_name
from aloka_sandbox.uploads.upload import Upload


def pack_path(path: Path, limits: Limits, without: Path | None = None) -> Upload:
    """A file as it is, or a folder as a zip whose bytes depend only on the files in it.

    `without` is a folder to leave out, if it is inside.
    Raises `UploadRefusedError`, or `OSError` for what cannot be read.
    """
    if path.is_dir():
        folder = path.resolve()
        content = _zip_folder(folder, limits, without and without.resolve())
        upload = Upload(f"{_as_text(folder.name) or 'bot'}.zip", content)
    else:
        with path.open("rb") as file:
            upload = Upload(_as_text(path.name), file.read(limits.upload_mb * MB + 1))
    if len(upload.content) > limits.upload_mb * MB:
        raise refusals.too_large(limits)
    return upload


def _zip_folder(folder: Path, limits: Limits, without: Path | None) -> bytes:
    is_listed = _exclusions(folder)

    def is_excluded(parts: Parts) -> bool:
        return is_listed(parts) or folder.joinpath(*parts) == without

    paths: list[Path] = []
    size = 0
    for path in _walk(folder, (), is_excluded, limits):
        paths.append(path)
        size += path.stat().st_size
        if len(paths) > limits.files:
            raise refusals.too_many_files(limits)
        if size > limits.unpacked_mb * MB:
            raise refusals.unpacks_too_large(limits)
    if not paths:
        raise refusals.empty(folder.name)

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in paths:
            info = zipfile.ZipInfo(_as_text(path.relative_to(folder).as_posix()))
            info.external_attr = 0o100644 << 16
            archive.writestr(info, path.read_bytes(), zipfile.ZIP_DEFLATED)
            if packed.tell() > limits.upload_mb * MB:
                raise refusals.too_large(limits)
    return packed.getvalue()


def _exclusions(folder: Path) -> Callable[[Parts], bool]:
    for path in sorted(folder.iterdir()):
        if is_settings_file(path.name) and path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return exclusions(read_exclusions(file.read(MB)))
    return exclusions(())


def _walk(
    root: Path, above: Parts, is_excluded: Callable[[Parts], bool], limits: Limits
) -> Iterator[Path]:
    for path in sorted(root.joinpath(*above).iterdir()):
        parts = (*above, path.name)
        name = "/".join(parts)
        if is_clutter(parts, lambda other: root.joinpath(*other).exists()) or is_excluded(parts):
            continue
        # The folder may be a stranger's, and a link in it must not fetch this user's files.
        if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(root)):
            raise refusals.not_a_plain_file(name)
        if path.is_file():
            yield path
        elif not path.is_dir():
            raise refusals.not_a_plain_file(name)
        elif len(parts) > limits.folder_depth:
            raise refusals.too_deep(name, limits)
        else:
            yield from _walk(root, parts, is_excluded, limits)


def _as_text(name: str) -> str:
    return decode_name(os.fsencode(name), code_page="cp1252")
