"""Bots, matches, tournaments and ratings."""
