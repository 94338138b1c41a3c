"""Wanfudu, the tortoise: the smallest bot there is. It takes the first move on the list."""

import sys

if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["game", *_]:
                print("ready", flush=True)
            case ["turn", _position, _milliseconds, first_move, *_]:
                print(first_move, flush=True)
