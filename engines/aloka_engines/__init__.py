"""Rulesets, the referee, bot dialects, game records and the house bots.

Only `get_ruleset`, `IllegalMove` and the states they give are public. Bots import this package as
they start, so it and `rulesets` load no heavy module, not even `typing`.
"""

from aloka_engines.rulesets import get_ruleset
from aloka_engines.rulesets.state import IllegalMove

__all__ = ["IllegalMove", "get_ruleset"]
