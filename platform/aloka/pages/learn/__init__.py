"""The rules of each game, and the way to a first bot."""
