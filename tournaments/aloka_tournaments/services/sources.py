"""Uploads in the file storage, named by their content."""

import hashlib

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.uploads import Upload
from aloka_tournaments.models import Version


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def store_source(content: bytes) -> str:
    digest = digest_of(content)
    default_storage.save(path_of(digest), ContentFile(content))
    return digest


def read_source(version: Version) -> bytes:
    digest = version.digest
    try:
        with default_storage.open(path_of(digest)) as file:
            content: bytes = file.read()
    except Exception as error:  # Each storage has its own kinds.
        raise SandboxFaultError(f"Cannot read {path_of(digest)} from storage: {error}") from error
    if digest_of(content) != digest:
        raise SandboxFaultError(f"The stored file {path_of(digest)} is damaged.")
    return content


def upload_of(version: Version) -> Upload:
    return Upload(
        version.filename,
        read_source(version),
        language=version.language or None,
        entry=version.entry or None,
        dialect=version.dialect or None,
    )


def drop_unused_sources(digests: set[str]) -> None:
    used = Version.objects.filter(digest__in=digests, bot__is_deleted=False)
    for digest in digests - set(used.values_list("digest", flat=True)):
        default_storage.delete(path_of(digest))


def path_of(digest: str) -> str:
    return f"uploads/{digest[:2]}/{digest}"
