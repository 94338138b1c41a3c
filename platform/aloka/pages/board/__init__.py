"""The one drawing of a board, and the frames that scripts animate on it."""
