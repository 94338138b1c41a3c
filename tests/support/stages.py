"""Contests of two stages."""

from aloka_tournaments.events.standings import ranked_entries
from aloka_tournaments.jobs import sweep
from aloka_tournaments.models import Entry


def stage_after(cast, previous, advance=2, **terms):
    usual = {"name": "Final", "format": "single-elimination", "advance": advance}
    return cast.tournament([], start=False, previous_id=previous.pk, **usual | terms)


def swept(tournament):
    sweep.sweep()
    tournament.refresh_from_db()
    return tournament


def listed(tournament):
    """The names of those who are to play."""
    entries = tournament.entries.filter(status=Entry.Status.ENTERED).order_by(*Entry.AS_LISTED)
    return [entry.name for entry in entries]


def ranking(tournament):
    return [line.entry.name for line in ranked_entries(tournament)]


def newer_wins(south, north):
    return "S" if south.pk > north.pk else "N"
