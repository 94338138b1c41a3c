"""The registry of rulesets. A released ruleset never changes: stored games are replayed from it."""

from aloka_engines.rulesets.abapa import AbapaState
from aloka_engines.rulesets.abapa_cg import AbapaCgState
from aloka_engines.rulesets.awale import AwaleState
from aloka_engines.rulesets.mweso import MwesoState
from aloka_engines.rulesets.omweso import OmwesoState
from aloka_engines.rulesets.state import Ruleset, State

__all__ = ["RULESETS", "Ruleset", "State", "get_ruleset"]

RULESETS: dict[str, Ruleset] = {
    ruleset.name: ruleset
    for ruleset in (
        Ruleset("awale", "Awalé", AwaleState),
        Ruleset("mweso", "Mweso", MwesoState),
        Ruleset("abapa", "Oware Abapa", AbapaState),
        Ruleset("abapa-cg", "Oware Abapa (CodinGame)", AbapaCgState),
        Ruleset("omweso", "Omweso", OmwesoState),
    )
}


def get_ruleset(name: str) -> Ruleset:
    if not isinstance(name, str) or name not in RULESETS:
        raise ValueError(f"There is no ruleset {name!r:.60}. Choose from {', '.join(RULESETS)}.")
    return RULESETS[name]
