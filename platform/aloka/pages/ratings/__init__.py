"""The ratings of each ruleset."""
