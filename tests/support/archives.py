"""Archives for tests, from {name: text or bytes}. A name may also be a ZipInfo or a TarInfo."""

import io
import tarfile
import zipfile

from aloka_sandbox.uploads import Upload


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name) if isinstance(name, str) else name
            archive.writestr(info, as_bytes(content), method)
    return packed.getvalue()


def tar_of(files, mode="w:gz", **options):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode, **options) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name) if isinstance(name, str) else name
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def tar_entry(name, kind, target=""):
    info = tarfile.TarInfo(name)
    info.type, info.linkname = kind, target
    return info


def zipped(files, **settings):
    return Upload("bot.zip", zip_of(files), **settings)
