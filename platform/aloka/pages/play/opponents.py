"""Whom a person may play: the levels and the champion, the simple house bots, and his own bots."""

from dataclasses import dataclass
from itertools import pairwise

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from aloka import access
from aloka.access import Visitor
from aloka_tournaments.arena.bot_arguments import HOUSE_PREFIX
from aloka_tournaments.bots import levels
from aloka_tournaments.champion import uploads
from aloka_tournaments.models import Bot, HumanGame, Version

USUAL_TIME = "1s"


@dataclass(frozen=True)
class Opponent:
    house_bot: str
    time_control: str = USUAL_TIME
    summary: str | Promise = ""

    @property
    def name(self) -> str:
        return HOUSE_PREFIX + self.house_bot

    @property
    def strengths(self) -> dict[str, int | None]:
        return {each: levels.measured_strength(self.name, each) for each in levels.RULESETS}


LEVELS = {name: Opponent(name) for name in (*uploads.LEVELS, uploads.CHAMPION)}
# Nobody sees these keys. They are what the form of 1.0.0 sent, and links may still hold them.
SIMPLE_BOTS = {
    "beginner": Opponent("random", summary=_("Plays any move at all")),
    "casual": Opponent("greedy", summary=_("Grabs every seed it sees")),
    "strong": Opponent("search", "100ms", _("Looks a few moves ahead")),
    "master": Opponent("search", "2s", _("Thinks for two seconds")),
}
OPPONENTS = LEVELS | SIMPLE_BOTS


def own_versions(user: Visitor) -> QuerySet[Version]:
    """Other dialects follow a game from its start in one process, which a reply does not have."""
    versions = access.own_versions(user).filter(status=Version.Status.READY, dialect="aloka")
    return versions.select_related("bot").defer("log")


def opponent_for(bot: Bot, time_control: str | None = None) -> str | None:
    """What the form must be sent to play this house bot."""
    for key, opponent in OPPONENTS.items():
        if opponent.name == bot.name and time_control in (None, opponent.time_control):
            return key
    return None


def opponent_of(game: HumanGame) -> str:
    """What the form must be sent to start another game like this one."""
    return opponent_for(game.version.bot, game.time_control) or str(game.version_id)


def level_above(game: HumanGame) -> Opponent | None:
    steps = dict(pairwise(LEVELS))
    return LEVELS.get(steps.get(opponent_of(game), ""))
