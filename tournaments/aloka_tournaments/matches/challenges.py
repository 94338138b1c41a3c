"""Unrated matches that authors ask for. A test is a challenge that stops once it knows."""

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from aloka_engines.spelling import LONGEST_VALUE
from aloka_tournaments import hourly_limits, input_checks
from aloka_tournaments.arena.limits import stored_time_control
from aloka_tournaments.bots import levels
from aloka_tournaments.clubs import sharing
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.ladder.time_controls import ladder_openings, ladder_time
from aloka_tournaments.matches import dispatch, drafts
from aloka_tournaments.models import Match, Slice, Version
from aloka_tournaments.ratings.comparison import WIDEST_HYPOTHESIS, Sprt
from aloka_tournaments.refusals import RefusedError, TooOftenError
from aloka_tournaments.stored_text import storable

_USUAL_GAMES = 20
# Nobody knows when a test will end, so this is only how often a program should ask.
_ASK_AGAIN_SECONDS = 60


def challenge(
    challenger_id: int,
    version: Version,
    opponent: Version,
    games: int | None = None,
    *,
    exempt: bool = False,
    time_control: str | None = None,
    openings: str | None = None,
    adjudicate: bool = False,
    sprt: str | None = None,
    promote: bool = False,
) -> Match:
    """Text is taken as it was typed. The time control and the openings default to the ladder's."""
    ruleset = version.bot.ruleset
    _check_players(version, opponent)
    if promote and not sharing.bots_of(challenger_id).filter(pk=version.bot_id).exists():
        raise RefusedError(_("You can promote only your own versions."), "promote")
    if adjudicate and not can_adjudicate(ruleset):
        message = _(
            "Games cannot be adjudicated here. That needs a C compiler on the site, and a ruleset "
            "that the champion plays."
        )
        raise RefusedError(message, "adjudicate")
    test = None if sprt is None else _clean_bounds(sprt)
    most = settings.ALOKA_MAX_TEST_GAMES if test else settings.ALOKA_MAX_CHALLENGE_GAMES
    if games is None:
        games = most - most % 2 if test else usual_games()
    input_checks.check_games(games, most, "games")

    match = drafts.draft_match(
        version,
        opponent,
        ruleset,
        openings=input_checks.clean_openings(openings or ladder_openings(ruleset), ruleset),
        kind=Match.Kind.CHALLENGE,
        challenger_id=challenger_id,
        private_club_id=sharing.club_of_challenge(version.bot, opponent.bot),
        time_control=_clean_time(time_control, ruleset) if time_control else ladder_time(ruleset),
        pairs=games // 2,
        adjudicate=adjudicate,
        elo0=test.elo0 if test else None,
        elo1=test.elo1 if test else None,
        promotion=Match.Promotion.ASKED if promote else "",
    )
    if adjudicate:
        match.queue = kind_of(Slice).queue_for(version.needs, opponent.needs, levels.LANGUAGE)
    with transaction.atomic():
        if not exempt:
            _check_limits(challenger_id, is_test=test is not None)
        match.save()
    dispatch.dispatch_others(workers.capacity())
    return match


def stop(match: Match) -> None:
    """Its counted games stay, and nothing is promoted. One that is over stays as it is."""
    dispatch.cancel(Match.objects.filter(pk=match.pk, kind=Match.Kind.CHALLENGE))
    dispatch.dispatch_others(workers.capacity())


def usual_games() -> int:
    most: int = settings.ALOKA_MAX_CHALLENGE_GAMES
    return min(_USUAL_GAMES, most - most % 2)


def can_adjudicate(ruleset: str) -> bool:
    return ruleset in levels.RULESETS and not levels.lacks_compiler()


def check_playable(version: Version) -> None:
    if version.status != Version.Status.READY or version.bot.is_deleted:
        raise RefusedError(
            _("%(bot)s cannot play: it is not a working version.") % {"bot": version}
        )
    levels.check_compiler(version.bot.name)


def _check_players(version: Version, opponent: Version) -> None:
    for player in (version, opponent):
        check_playable(player)
    if version.bot.ruleset != opponent.bot.ruleset:
        raise RefusedError(_("The two bots play different rulesets."))
    if version == opponent:
        raise RefusedError(_("A version cannot challenge itself. Choose another one."))


def _clean_bounds(text: str) -> Sprt:
    try:
        return Sprt.parse(text[:LONGEST_VALUE])
    except ValueError:
        message = _(
            "The SPRT bounds must be two numbers of Elo from -%(limit)d to %(limit)d, the lower "
            "first, such as 0,10 or 0.5,2.5. “%(text)s” is not that."
        )
        values = {"limit": WIDEST_HYPOTHESIS, "text": storable(text[:60])}
        raise RefusedError(message % values, "sprt") from None


def _clean_time(text: str, ruleset: str) -> str:
    """Bounded, since those who wait for a core may have to wait for a whole pair."""
    cleaned = input_checks.clean_time_control(text)
    asked, ladder = map(stored_time_control, (cleaned, ladder_time(ruleset)))
    most_ms = max(1000 * settings.ALOKA_MAX_CHALLENGE_MOVE_SECONDS, ladder.share_ms(ladder.base_ms))
    if max(asked.share_ms(asked.base_ms), asked.increment_ms or 0) > most_ms and asked != ladder:
        message = _(
            "A challenge may give at most %(seconds)g s a move. A bank counts as 30 moves, to "
            "which its increment is added."
        )
        raise RefusedError(message % {"seconds": most_ms / 1000}, "time_control")
    return cleaned


def _check_limits(challenger_id: int, *, is_test: bool) -> None:
    # So that requests at the same moment count each other.
    get_user_model().objects.select_for_update(no_key=True).filter(pk=challenger_id).first()
    own = Match.objects.filter(challenger=challenger_id)
    most = settings.ALOKA_MAX_TESTS_AT_ONCE
    if is_test and own.filter(elo0__isnull=False, state__in=Match.UNFINISHED).count() >= most:
        message = ngettext(
            "You may run %(limit)d test at once. Try again when it has ended, or stop it.",
            "You may run %(limit)d tests at once. Try again when one has ended, or stop one.",
            most,
        )
        raise TooOftenError(message % {"limit": most}, retry_after=_ASK_AGAIN_SECONDS)
    hourly_limits.check_hourly(
        own,
        settings.ALOKA_MAX_CHALLENGES_PER_HOUR,
        _("You have reached the limit of %(limit)d challenges an hour."),
    )
