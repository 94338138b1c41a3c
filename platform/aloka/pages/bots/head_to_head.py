"""A bot's results against each other bot, from the tallies of rated games."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Sum

from aloka_tournaments.models import Bot, Tally


@dataclass
class Score:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def percent(self) -> int:
        return round(100 * (self.won + self.drawn / 2) / self.games)

    @property
    def won_share(self) -> float:
        return round(100 * self.won / self.games, 1)

    @property
    def unbeaten_share(self) -> float:
        return round(100 * (self.won + self.drawn) / self.games, 1)


def scores_by_opponent(bot: Bot) -> list[tuple[int, Score]]:
    """By the opponent's id, the most played first."""
    scores: dict[int, Score] = {}
    for own, other in (("south", "north"), ("north", "south")):
        tallies = Tally.objects.filter(**{f"{own}__bot": bot}).values_list(
            "ruleset", f"{other}__bot"
        )
        sums = tallies.annotate(Sum(f"{own}_wins"), Sum("draws"), Sum(f"{other}_wins"))
        for scale, opponent, won, drawn, lost in sums:
            # A guest's games in a private club. With this in the query, SQLite reads a whole scale.
            if scale != bot.scale:
                continue
            score = scores.setdefault(opponent, Score())
            score.won += won
            score.drawn += drawn
            score.lost += lost
    # Two of its versions may have met in a tournament.
    scores.pop(bot.pk, None)
    played = (item for item in scores.items() if item[1].games)
    return sorted(played, key=lambda item: (-item[1].games, item[0]))


def total_score(scores: list[tuple[int, Score]]) -> Score:
    return Score(
        sum(score.won for _id, score in scores),
        sum(score.drawn for _id, score in scores),
        sum(score.lost for _id, score in scores),
    )


def with_bots(scores: Iterable[tuple[int, Score]]) -> list[tuple[Bot, Score]]:
    by_id = dict(scores)
    bots = Bot.objects.select_related("active_version__rating").defer("active_version__log")
    found = bots.in_bulk(by_id)
    return [(found[pk], score) for pk, score in by_id.items()]
