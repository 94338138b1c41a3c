"""A tournament that requires sources: its entrants agree first, and send no bare executable."""

from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_sandbox.languages import LANGUAGES
from aloka_tournaments.models import Bot, Entry, Tournament, Version
from aloka_tournaments.refusals import RefusedError

_BINARY = LANGUAGES["binary"].name


def check_entry(tournament: Tournament, bot: Bot, *, shares_source: bool) -> None:
    if not tournament.requires_sources:
        return
    if not shares_source:
        message = _(
            "This tournament requires sources: its managers, and those of its later stages, can "
            "read and compare the version that plays. To enter, you must agree to share it."
        )
        raise RefusedError(message, "share_source")
    coming = bot.versions.filter(status=Version.Status.BUILDING, is_candidate=False)
    if newest := coming.order_by("number").last() or bot.active_version:
        _check_language(tournament, newest.language, "bot")


def check_upload(bot: Bot, version: Version) -> None:
    """For a version that is about to take the place of an entered one."""
    if bot.pk and version.language == _BINARY:
        for tournament in awaiting_source(bot):
            _check_language(tournament, version.language, "file")


def awaiting_source(bot: Bot) -> list[Tournament]:
    """Those whose managers will read the version that the bot makes active now."""
    entries = bot.entries.filter(
        follows_bot=True,
        held_at=None,
        status__in=Entry.IN_THE_RUNNING,
        tournament__requires_sources=True,
        tournament__status=Tournament.Status.OPEN,
        tournament__frozen_at=None,
    ).exclude(tournament__deadline__lte=timezone.now())
    return [entry.tournament for entry in entries.select_related("tournament")]


def leave_out_executables(tournament: Tournament) -> None:
    """At the start. One can still get in, as an older version that was made active again."""
    if tournament.requires_sources:
        entered = tournament.entries.filter(status=Entry.Status.ENTERED)
        entered.filter(version__language=_BINARY).update(status=Entry.Status.NO_SOURCE)


def _check_language(tournament: Tournament, language: str, field: str) -> None:
    if language == _BINARY:
        message = _(
            "%(tournament)s requires sources, and this version is a compiled program. Upload its "
            "source code instead."
        )
        raise RefusedError(message % {"tournament": tournament}, field)
