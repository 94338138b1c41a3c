"""Text as editors save it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END_OF_FILE = b"\x1a"


def plain_text(data: bytes, *, keep_legacy_bytes: bool = False) -> bytes:
    """UTF-8 with no byte-order mark and `\\n` line ends. What is not Unicode is Windows-1252."""
    if encoding := _wide_encoding(data):
        data = data.decode(encoding, errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if not (keep_legacy_bytes or data.isascii()):
        try:
            data.decode()
        except UnicodeDecodeError:
            data = data.decode("cp1252", errors="replace").encode()
    line_end = b"\r\n" if b"\n" in data else b"\r"
    return data.replace(line_end, b"\n").removesuffix(_DOS_END_OF_FILE)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = data[0:400:2], data[1:400:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and letters.count(0) < len(letters) / 20:
            return encoding
    return None
