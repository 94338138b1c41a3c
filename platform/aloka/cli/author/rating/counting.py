"""Decides which games count, as a site does, and keeps only what a fit needs of them."""

from array import array
from collections import Counter
from typing import NamedTuple

import numpy as np

from aloka_engines.spelling import LONGEST_VALUE, fold_name, tidy
from aloka_tournaments.ratings.results import Integers

Player = tuple[str, str]
"""A name, and the id of its version if a site has written the file."""

_COLUMNS = {"S": 0, "draw": 1, "N": 2}
_ANCHOR = "house:greedy"


class Result(NamedTuple):
    south: Player
    north: Player
    winner: str | None
    ruleset: str
    moves: str
    starved: bool
    void: bool


class Count:
    """`ruleset` is the one to rate. Without it, all games must have the same."""

    def __init__(self, ruleset: str | None) -> None:
        self.left_out = Counter[str]()
        self.ruleset, self._is_ruleset_chosen = ruleset, ruleset is not None
        self._players: list[Player] = []
        self._by_spelling: dict[Player, int] = {}
        self._by_name: dict[Player, int] = {}
        self._games = array("i")
        self._seen: set[int] = set()

    @property
    def games(self) -> int:
        return len(self._games) // 3

    def add(self, result: Result) -> None:
        self.ruleset = self.ruleset or result.ruleset
        if result.ruleset not in ("", self.ruleset):
            if not self._is_ruleset_chosen:
                raise ValueError(
                    f"There are games of {self.ruleset} and of {result.ruleset}, which cannot "
                    "share a scale. Choose one with --ruleset."
                )
            self.left_out["of another ruleset"] += 1
        elif result.winner is None:
            self.left_out["unfinished"] += 1
        elif result.starved or result.void:
            self.left_out["void" if result.void else "starved"] += 1
        else:
            game = self._number(result.south), self._number(result.north), _COLUMNS[result.winner]
            if game[0] == game[1]:
                self.left_out["of a player against itself"] += 1
            elif result.moves and self._is_repeat(hash((game, result.moves))):
                self.left_out["repeated"] += 1
            else:
                self._games.extend(game)

    def tallies(self) -> Integers:
        games = np.asarray(self._games).reshape(-1, 3)
        return np.column_stack([games[:, :2], np.eye(3, dtype=np.int64)[games[:, 2]]])

    def names(self) -> list[str]:
        """By the players' numbers. An id tells apart versions of the same name."""
        uses = Counter(name for name, _ in self._players)
        return [f"{n} (id {id})" if id and uses[n] > 1 else n for n, id in self._players]

    def anchor(self) -> int | None:
        return next((n for (name, _), n in self._by_name.items() if name == _ANCHOR), None)

    def _number(self, player: Player) -> int:
        number = self._by_spelling.get(player)
        if number is None:
            name, version = " ".join(tidy(player[0][:LONGEST_VALUE]).split()), player[1]
            key = fold_name(name).removesuffix("."), version
            number = self._by_name.setdefault(key, len(self._players))
            self._by_spelling[player] = number
            if number == len(self._players):
                self._players.append((name, version))
        return number

    def _is_repeat(self, fingerprint: int) -> bool:
        is_known = fingerprint in self._seen
        self._seen.add(fingerprint)
        return is_known
