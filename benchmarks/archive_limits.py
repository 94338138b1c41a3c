"""How much time and memory does it take to refuse an archive past each default limit?

Each archive is judged in a new process. Memory is that process's peak, with the interpreter and
the upload itself.
"""

import argparse
import gzip
import io
import multiprocessing
import random
import re
import struct
import sys
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from aloka_sandbox.errors import BuildError, UploadRefusedError
from aloka_sandbox.limits import MB, Limits
from aloka_sandbox.uploads import Upload, inspect_upload

TARGET_SECONDS = 2.0
TARGET_MB = 200
LIMITS = Limits()
PAST_UNPACKED = LIMITS.unpacked_mb * MB + 1
DEEP = "a/" * LIMITS.folder_depth

Sizes = Iterable[tuple[str, int]]


def zip_of_zeros(files: Sizes, method: int = zipfile.ZIP_DEFLATED, extra: bytes = b"") -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, size in files:
            info = zipfile.ZipInfo(name)
            info.compress_type = method
            with archive.open(info, "w") as file:
                for start in range(0, size, MB):
                    file.write(bytes(min(MB, size - start)))
            info.extra = extra
    return packed.getvalue()


def tar_of_zeros(files: Sizes) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=3) as archive:
        for name, size in files:
            info = tarfile.TarInfo(name)
            info.size = size
            with Path("/dev/zero").open("rb") as zeros:
                archive.addfile(info, zeros)
    return packed.getvalue()


def understated(method: int) -> bytes:
    archive = zip_of_zeros([("a.py", 3 * PAST_UNPACKED)], method)
    return archive.replace(struct.pack("<I", 3 * PAST_UNPACKED), struct.pack("<I", 100))


def numbered(pattern: str, count: int, size: int = 0) -> Sizes:
    return ((pattern.format(number), size) for number in range(count))


def cases() -> Iterable[tuple[str, str, Callable[[], bytes]]]:
    """What the archive is, what its refusal must say, and how to make it."""
    noise = random.Random(0).randbytes(LIMITS.upload_mb * MB)
    yield "zip, too large", "ALOKA_MAX_UPLOAD_MB", lambda: zip_of_zeros([]) + noise
    hidden = [*numbered(f"{{}}/{DEEP[4:]}.git/f", 9 * LIMITS.files - 1)]
    shapes: list[tuple[str, str, Sizes]] = [
        ("one byte too many", "UNPACKED_MB", [("a.py", PAST_UNPACKED)]),
        ("1 GB in one file", "UNPACKED_MB", [("a.py", 1000 * MB)]),
        ("500 MB in 1,000 files", "UNPACKED_MB", [*numbered("{}.py", 1000, MB // 2)]),
        ("one file too many", "FILES", [*numbered("{}.py", LIMITS.files + 1)]),
        ("200,000 files", "FILES", [*numbered("{}", 200_000)]),
        ("too many after deep clutter", "FILES", [*hidden, *numbered("{}", LIMITS.files + 1)]),
        ("one folder too deep", "FOLDER_DEPTH", [(f"{DEEP}a/a.py", 1)]),
        ("30,000 folders deep", "FOLDER_DEPTH", [("a/" * 30_000 + "a.py", 1)]),
    ]
    for kind, pack in (("zip", zip_of_zeros), ("tar.gz", tar_of_zeros)):
        for title, limit, files in shapes:
            yield f"{kind}, {title}", f"ALOKA_MAX_{limit}", partial(pack, files)
    yield "zip, understated size", "damaged", partial(understated, zipfile.ZIP_DEFLATED)
    yield "zip, understated bzip2", "damaged", partial(understated, zipfile.ZIP_BZIP2)
    fields = partial(zip_of_zeros, [*numbered("{}", 300)], extra=bytes(65_000))
    yield "zip, 5 million extra fields", "damaged", fields
    yield "tar.gz, a name of 50 MB", "damaged", partial(tar_of_zeros, [("1" * 50 * MB, 0)])
    yield "gzip, a million empty members", "empty", lambda: gzip.compress(b"") * 1_000_000


def judge(path: Path) -> tuple[str, float, float]:
    upload = Upload("bot", path.read_bytes())
    began = time.perf_counter()
    try:
        message = f"accepted as {inspect_upload(upload, LIMITS)}"
    except UploadRefusedError as refusal:
        message = str(refusal)
    except BuildError:
        message = "unpacked"
    seconds = time.perf_counter() - began
    # getrusage would report the parent's peak, which a new process inherits.
    peak_kb = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    return message, seconds, int(peak_kb) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the cases whose title holds this text")
    options = parser.parse_args()
    chosen = [case for case in cases() if options.only in case[0]]
    if not chosen:
        parser.error(f"no case has {options.only!r} in its title")

    missed = 0
    for title, expected, make in chosen:
        with (
            tempfile.TemporaryDirectory() as folder,
            multiprocessing.get_context("spawn").Pool(1) as pool,
        ):
            path = Path(folder, "upload")
            path.write_bytes(make())
            message, seconds, peak_mb = pool.apply(judge, [path])
        met = expected in message and seconds < TARGET_SECONDS and peak_mb < TARGET_MB
        missed += not met
        verdict = expected if met else f"MISSED: {message}"
        print(f"{title:38} {seconds:5.2f} s {peak_mb:4.0f} MB  {verdict}", flush=True)
    print(
        f"{len(chosen)} archives; target under {TARGET_SECONDS:g} s and {TARGET_MB} MB with the "
        f"cause named: {f'MISSED by {missed}' if missed else 'met'}"
    )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
