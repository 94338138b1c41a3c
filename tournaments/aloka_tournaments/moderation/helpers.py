"""The people whom an organiser lets manage one tournament."""

from django.db import transaction
from django.utils.translation import gettext as _

from aloka_tournaments.clubs import sharing
from aloka_tournaments.events import log
from aloka_tournaments.events.revisions import begin_change
from aloka_tournaments.events.stages.chain import contest_stages
from aloka_tournaments.models import Bot, Member, Tournament
from aloka_tournaments.refusals import RefusedError

MOST_HELPERS = 20


@transaction.atomic
def add_helper(tournament: Tournament, user_id: int, by: int | None) -> None:
    tournament = begin_change(tournament.pk)
    if tournament.helpers.filter(pk=user_id).exists():
        return
    club = tournament.private_club_id
    if club and not Member.objects.filter(club=club, user=user_id).exists():
        raise RefusedError(_("In a private club, a helper must be a member of the club."), "user")
    if tournament.helpers.count() >= MOST_HELPERS:
        message = _("A tournament may have at most %(limit)d helpers.")
        raise RefusedError(message % {"limit": MOST_HELPERS}, "user")
    tournament.helpers.add(user_id)
    log.record(tournament, log.Act.ADD_HELPER, by, helper=user_id)


def check_is_no_helper(tournament: Tournament, bot: Bot) -> None:
    """Otherwise a helper could judge the others, or read their sources, and then enter."""
    authors = sharing.team_of(bot.owner_id, bot.club_id) if bot.owner_id else []
    stages = [stage.pk for stage in contest_stages(tournament)]
    if Tournament.objects.filter(pk__in=stages, helpers__in=authors).exists():
        message = _("A helper of this contest cannot enter it, and nor can a helper’s team.")
        raise RefusedError(message, "bot")


@transaction.atomic
def remove_helper(tournament: Tournament, user_id: int, by: int | None) -> None:
    tournament = begin_change(tournament.pk)
    if tournament.helpers.filter(pk=user_id).exists():
        tournament.helpers.remove(user_id)
        log.record(tournament, log.Act.REMOVE_HELPER, by, helper=user_id)
