"""Which bot an upload is the next version of. A bot's club is chosen once, when it is made."""

from django.utils.translation import gettext as _

from aloka_tournaments.clubs.life_cycle import lock_open_club
from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.models import Bot, Club
from aloka_tournaments.refusals import RefusedError


def find_destination(user_id: int | None, name: str, ruleset: str, club: Club | None) -> Bot:
    """Not yet saved if it is new. It locks a bot's club, so call it first in the transaction.

    With no `club`, the name is that of the person's own bot, or else of a team's.
    """
    if club:
        # Two teammates who send a new name at the same moment must make one bot.
        lock_open_club(club.pk)
        if user_id is None or not club.members.filter(user=user_id).exists():
            raise RefusedError(_("Only the members of a club can make bots for it."), "club")
    known = bots_of(user_id) if user_id else Bot.objects.filter(owner=None, is_deleted=False)
    named = list(known.filter(ruleset=ruleset, name=name).order_by("pk"))
    own = [bot for bot in named if bot.owner_id == user_id]
    fitting = [bot for bot in own + named if club is None or bot.club_id == club.pk]
    if own and not fitting:
        message = _(
            "You already have a bot named “%(name)s” outside this club, and a bot cannot change "
            "its club. Choose another name."
        )
        raise RefusedError(message % {"name": name}, "name")
    if not own and len({bot.club_id for bot in fitting}) > 1:
        message = _("Your teams in several clubs have a bot named “%(name)s”. Choose the club.")
        raise RefusedError(message % {"name": name}, "club")
    if not fitting:
        return Bot(owner_id=user_id, ruleset=ruleset, name=name, club=club)
    if club is None and fitting[0].club_id:
        lock_open_club(fitting[0].club_id)
    return fitting[0]
