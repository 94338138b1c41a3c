"""Rulesets, the referee, bot dialects, game records and the house bots."""
