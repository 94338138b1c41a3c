"""File formats written a piece at a time, so that a download of any size takes little memory."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

# Where a spreadsheet would take a formula to begin. Some split cells at semicolons or tabs.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")
_PIECE_BYTES = 64 * 1024


def csv_stream(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[bytes]:
    """Begins with a byte-order mark, without which Excel garbles accents."""
    buffer = io.BytesIO()
    text = io.TextIOWrapper(buffer, "utf-8-sig", newline="", write_through=True)
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow(_as_text(row[column]) for column in columns)
        if buffer.tell() > _PIECE_BYTES:
            yield _drain(buffer)
    yield _drain(buffer)


def json_stream(rows: Iterable[Mapping[str, object]]) -> Iterator[bytes]:
    yield b"["
    for number, row in enumerate(rows):
        yield (b",\n" if number else b"\n") + json.dumps(row).encode()
    yield b"\n]\n"


def zip_stream(files: Iterable[tuple[str, datetime, str | bytes]]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for name, moment, text in files:
            member = zipfile.ZipInfo(name, moment.timetuple()[:6])
            member.external_attr = 0o644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
            if pipe.buffer.tell() > _PIECE_BYTES:
                yield _drain(pipe.buffer)
    yield _drain(pipe.buffer)


class _Pipe(io.RawIOBase):
    """Cannot seek, so that `zipfile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self.buffer = io.BytesIO()

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        return self.buffer.write(data)


def _drain(buffer: io.BytesIO) -> bytes:
    piece = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return piece


def _as_text(value: object) -> object:
    return _FORMULA.sub("'", value) if isinstance(value, str) else value
