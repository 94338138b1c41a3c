"""What a tournament's managers may do to its entrants. The pages and the API both ask here."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from aloka import access
from aloka.access import UserRequest
from aloka.accounts.models import User
from aloka.pages.tournaments.finding import for_managers
from aloka_tournaments.events.entrants.disqualifying import later_entries
from aloka_tournaments.events.stages.chain import first_stage
from aloka_tournaments.models import Entry, HiddenText, Tournament
from aloka_tournaments.moderation import hidden_texts

Part = HiddenText.Part


def for_moderators(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def guarded(request: UserRequest, tournament: Tournament, **arguments: Any) -> Any:
        if not access.moderates(request.user, tournament):
            raise PermissionDenied
        return view(request, tournament, **arguments)

    return for_managers(guarded)


def moderated_later_entries(user: User, entry: Entry, status: Entry.Status) -> list[Entry]:
    """A helper of one stage decides nothing in another."""
    later = later_entries(entry, status)
    return [each for each in later if access.moderates(user, each.tournament)]


def obstacle_to_hiding(user: User, entry: Entry, part: str) -> str:
    """For a moderator of its tournament. Blank if nothing is in the way.

    Hiding acts on the whole site, and anybody's bot can be added to a tournament as a guest.
    """
    bot = entry.bot
    if bot.is_house:
        return _("Nothing of a house bot can be hidden.")
    by_its_author = first_stage(entry.tournament).entries.filter(bot=bot, follows_bot=True)
    is_at_home = bot.club_id is not None and bot.club_id == entry.tournament.club_id
    if not (access.manages(user, bot.club_id) or is_at_home or by_its_author.exists()):
        return _(
            "Its author did not enter this bot, so only an organiser of the site can hide "
            "its texts."
        )
    if part == Part.AUTHOR and access.organises(bot.owner) and not access.is_admin(user):
        return _("Only an admin can hide an organiser’s name.")
    return ""


def showable_texts(user: User, tournament: Tournament) -> QuerySet[HiddenText]:
    """One event's managers do not undo what another's have hidden. The site's organisers may."""
    texts = hidden_texts.texts_in(tournament).select_related("bot").order_by("pk")
    if access.organises(user):
        return texts
    return texts.filter(Q(tournament=tournament) | Q(bot__club__in=access.managed_clubs(user)))
