"""Queues are named after the languages that their work needs: a worker hears what it can do."""

from collections.abc import Collection
from itertools import combinations_with_replacement

SHORT = "short"


def for_build(language: str) -> str:
    return f"builds.{language}"


def for_reply(language: str) -> str:
    return f"replies.{language}"


def for_game(first: str, second: str) -> str:
    return "games." + "+".join(sorted({first, second}))


def for_games_among(languages: Collection[str]) -> list[str]:
    return [for_game(*couple) for couple in combinations_with_replacement(languages, 2)]


def all_for(languages: Collection[str]) -> set[str]:
    builds, replies = map(for_build, languages), map(for_reply, languages)
    return {SHORT, *builds, *replies, *for_games_among(languages)}
