"""Game records, and the files that they are kept in."""

from aloka_engines.records.record import GameRecord

__all__ = ["GameRecord"]
