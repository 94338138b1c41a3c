"""Checks an outcome against its order. Each raises `ValueError` for one that cannot be honest.

No check can tell that a legal move is the one that the bot chose.
"""
