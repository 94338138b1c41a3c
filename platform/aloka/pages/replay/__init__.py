"""A game: its replay, its downloads, and watching it live."""
