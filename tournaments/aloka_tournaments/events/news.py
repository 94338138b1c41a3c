"""Carries what matches do to their tournament's row, so that no result waits for that row.

A result is stored with a row of news. Whoever next locks the tournament takes all its news in.
"""

from aloka_tournaments.events.revisions import raise_unsaved_play_revision
from aloka_tournaments.models import MatchNews, Tournament


def take_in(tournament: Tournament) -> bool:
    """Returns whether a match has ended. The caller holds the tournament's lock, and saves it."""
    news = list(tournament.news.values_list("pk", "games", "is_end"))
    if not news:
        return False
    ids, games, ends = zip(*news, strict=True)
    # By id, since more may have come, with lower ids too.
    MatchNews.objects.filter(pk__in=ids).delete()
    raise_unsaved_play_revision(tournament)
    if not tournament.hidden:  # Or else its reveals add to its counts.
        tournament.games_played += sum(games)
        tournament.matches_played += sum(ends)
    return any(ends)
