"""How much memory a Linux executable claims before its first instruction runs."""

import struct
from pathlib import PurePosixPath

from aloka_sandbox.interface import BOT_FOLDER, Command

_MAGIC = b"\x7fELF\x02\x01"  # 64 bits, little-endian
_HEADER = struct.Struct("<6s26xQ14xHH")
_SEGMENT = struct.Struct("<I36xQ8x")
_LOADED = 1
_MOST_SEGMENTS = 256


def static_bytes(command: Command) -> int:
    """Zero if the command is not an executable in its own folder."""
    program = PurePosixPath(BOT_FOLDER, command.argv[0])
    if "/" not in command.argv[0] or not program.is_relative_to(BOT_FOLDER):
        return 0
    try:
        with (command.folder / program.relative_to(BOT_FOLDER)).open("rb") as file:
            magic, offset, size, count = _HEADER.unpack(file.read(_HEADER.size))
            if magic != _MAGIC or size != _SEGMENT.size:
                return 0
            file.seek(offset)
            segments = _SEGMENT.iter_unpack(file.read(size * min(count, _MOST_SEGMENTS)))
            return sum(length for kind, length in segments if kind == _LOADED)
    except (OSError, ValueError, struct.error):
        return 0
