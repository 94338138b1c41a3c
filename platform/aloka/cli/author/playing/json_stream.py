"""The games of `aloka match --json`, printed as they are played."""

import json
import sys

from aloka_tournaments.orders.playing import PlayedPair


class JsonStream:
    """One JSON object on standard output. The totals come last, since they are known last."""

    def __init__(self) -> None:
        self._begun = False

    def write(self, pair: PlayedPair) -> None:
        games = ",\n".join(json.dumps(game.record.to_dict() | {"logs": game.logs}) for game in pair)
        text = (",\n" if self._begun else '{"games": [\n') + games
        self._begun = True
        sys.stdout.write(text)

    def finish(self, figures: dict[str, object]) -> None:
        if self._begun:
            print("\n], " + json.dumps(figures).removeprefix("{"), flush=True)
