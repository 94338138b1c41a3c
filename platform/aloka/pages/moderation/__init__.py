"""Disqualifying, hiding texts, helpers, and the public log of a tournament."""
