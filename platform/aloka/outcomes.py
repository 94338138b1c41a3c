"""How a game ended for one bot, as the API and `aloka games` name it. Needs no Django."""

from aloka_engines.spelling import find_choice

OUTCOMES = {"won": "win", "drawn": "draw", "lost": "loss"}
"""With the word that the page of games has for each."""

_ALIASES = {"wins": "won", "draws": "drawn", "losses": "lost", "lose": "lost"} | {
    word: outcome for outcome, word in OUTCOMES.items()
}


def find_outcome(text: str) -> str | None:
    return find_choice(text, OUTCOMES, _ALIASES)
