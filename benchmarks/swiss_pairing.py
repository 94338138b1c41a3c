"""How long does the slowest round of a large Swiss take to pair?"""

import argparse
import sys
import time

from aloka_tournaments.formats import FORMATS, Field, Meeting
from benchmarks.simulated_players import Players, add_player_options, chances

TARGET_SECONDS = 2.0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_player_options(parser, players=1000)
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--games", type=int, default=2, help="in each match")
    options = parser.parse_args()

    swiss = FORMATS["swiss"]
    field = Field(options.players, options.rounds, games_per_match=options.games)
    players = Players(options)
    elos = sorted(players.elos, reverse=True)
    meetings: list[Meeting] = []
    seconds = []
    while True:
        began = time.perf_counter()
        pairings = swiss.next_pairings(field, meetings)
        if not pairings:
            break
        seconds.append(time.perf_counter() - began)
        for pairing in pairings:
            meeting = swiss.walkover(field, pairing)
            if pairing.second is not None:
                odds = chances(elos[pairing.first] - elos[pairing.second], options.draws)
                won, drawn, lost = players.random.multinomial(options.games, odds).tolist()
                meeting = swiss.conclude(pairing, (won + drawn / 2, lost + drawn / 2))
            assert meeting is not None
            meetings.append(meeting)

    met = max(seconds) < TARGET_SECONDS
    print(
        f"{field.size} entrants: the slowest of {len(seconds)} rounds was paired in "
        f"{max(seconds):.2f} s; target under {TARGET_SECONDS:g} s: {'met' if met else 'MISSED'}"
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
