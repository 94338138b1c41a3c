"""About how long a tournament will still take, in words."""

from django.utils.translation import gettext, ngettext

from aloka.pages.common.snapshot_cache import snapshot
from aloka_tournaments.events import estimates
from aloka_tournaments.models import Tournament

ESTIMATE_LAG_SECONDS = 5


def time_left(tournament: Tournament) -> str:
    return _in_words(_seconds_left(tournament))


def _in_words(seconds: float | None) -> str:
    """As roughly as an estimate deserves."""
    if not seconds:
        return ""
    if seconds < 60:
        return gettext("under a minute")
    if (count := round(seconds / 60)) < 90:
        text = ngettext("about %(count)d minute", "about %(count)d minutes", count)
    elif (count := round(seconds / 3600)) < 48:
        text = ngettext("about %(count)d hour", "about %(count)d hours", count)
    else:
        count = round(seconds / 86400)
        text = ngettext("about %(count)d day", "about %(count)d days", count)
    return text % {"count": count}


def _seconds_left(tournament: Tournament) -> float | None:
    # A new estimate each time would add a quarter to each drawing in `benchmarks/spectators.py`.
    # But the first games change it most, and a page keeps it until the next revision.
    is_settled = tournament.games_played >= estimates.SAMPLE_GAMES
    return snapshot(
        f"estimate:{tournament.pk}:{tournament.status}:{is_settled}:{tournament.shows_hidden}",
        tournament.revision,
        lambda: estimates.seconds_left(tournament),
        lag=ESTIMATE_LAG_SECONDS if is_settled else 0,
    ).value
