"""A hidden tournament as its managers see it. Its own row tells only what is public."""

import copy

from django.db.models import Count, Max, Q, Sum

from aloka_tournaments.models import Match, Tournament


def with_hidden(tournament: Tournament) -> Tournament:
    """A copy, as the row would be if nothing were hidden. Never save it or put it in a cache."""
    if not tournament.keeps_secrets or tournament.shows_hidden:
        return tournament
    done = Q(state=Match.State.DONE, second__isnull=False)
    hidden = tournament.matches.filter(is_hidden=True).aggregate(
        played=Count("pk", filter=done),
        unfinished=Count("pk", filter=Q(state__in=Match.UNFINISHED)),
        pairs=Sum("pairs_played", default=0),
        last=Max("finished_at"),
    )
    whole = copy.copy(tournament)
    whole.shows_hidden = True
    whole.revision += tournament.hidden_revision
    whole.matches_played += hidden["played"]
    whole.games_played += 2 * hidden["pairs"]
    # A match that has just ended may lead to others.
    if tournament.is_under_way and (hidden["unfinished"] or tournament.news.filter(is_end=True)):
        whole.matches_planned = max(whole.matches_planned, whole.matches_played + 1)
    elif tournament.is_under_way:
        whole.status, whole.finished_at = Tournament.Status.FINISHED, hidden["last"]
        whole.matches_planned = whole.matches_played
    return whole
