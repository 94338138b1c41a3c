"""Plays any legal move. The game's seed decides which, so a game can be played again."""

import sys
from hashlib import blake2b


def main() -> None:
    chance = blake2b()
    for line in sys.stdin:
        match line.split():
            case ["game", _ruleset, seat, seed, *_]:
                chance = blake2b(f"{seat} {seed}".encode(), digest_size=8)
                print("ready", flush=True)
            case ["turn", position, _ms, *moves]:
                chance.update(position.encode())
                print(moves[int.from_bytes(chance.digest(), "big") % len(moves)], flush=True)


if __name__ == "__main__":
    main()
