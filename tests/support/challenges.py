"""Challenges between made-up versions, whose slices a test plays in any order."""

from aloka_tournaments.matches import challenge_results
from aloka_tournaments.matches.challenges import challenge
from aloka_tournaments.models import Version


def newer_wins(south, north):
    return "S" if south.pk > north.pk else "N"


def south_wins(south, north):
    return "S"


def challenge_active(cast, games=None, *, owner=None, sprt="0,100", **terms):
    """A new candidate against its bot's active version."""
    active = cast.version(owner=owner)
    candidate = cast.version(active.bot.name, owner=owner, ready=False)
    Version.objects.filter(pk=candidate.pk).update(status=Version.Status.READY, is_candidate=True)
    candidate.refresh_from_db()
    return challenge(active.bot.owner_id, candidate, active, games, sprt=sprt, **terms)


def playing(cast, piece, **options):
    """Claims a slice and makes up its games. The result stores them, when it is called."""
    claim = cast.claim(piece)
    options.setdefault("pairs", piece.end_pair - piece.first_pair)
    games = cast.games(claim.job.match, **options)
    return lambda: challenge_results.store(claim, games)


def queued(match):
    return list(match.slices.filter(state="queued").order_by("first_pair"))
