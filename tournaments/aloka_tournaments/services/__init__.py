"""Every change to the database. Views, commands and tasks call these and stay thin.

Rows are locked in one order: tournament, match, bot, scale. A ruleset's scale guards its tallies.
"""
