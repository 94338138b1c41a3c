"""Sankofa, the bird that looks back: it mirrors the last move, and guesses when it cannot."""

import random
import sys

if __name__ == "__main__":
    mirrored = ""
    for line in sys.stdin:
        match line.split():
            case ["game", _ruleset, _seat, seed, *_]:
                random.seed(seed)
                mirrored = ""
                print("ready", flush=True)
            case ["moves", *_, last]:
                mirrored = last.swapcase()
            case ["turn", _position, _milliseconds, *moves]:
                reply = f"{mirrored} as you did" if mirrored in moves else random.choice(moves)
                print(reply, flush=True)
