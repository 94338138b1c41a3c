"""Tournaments that take their entrants from a previous one."""
