"""Whom the editor lists as a draft's opponents."""

from django.db.models import Case, F, When
from django.utils.translation import gettext as _

from aloka import access
from aloka_tournaments.arena.bot_arguments import HOUSE_PREFIX
from aloka_tournaments.bots import house
from aloka_tournaments.models import Draft, Version

USUAL = HOUSE_PREFIX + house.ANCHOR
_OWN_LISTED = 50
_OTHERS_LISTED = 200


def opponent_groups(draft: Draft) -> dict[str, list[Version]]:
    own_bots = access.own_bots(draft.owner)
    working = access.versions(draft.owner).filter(
        bot__ruleset=draft.ruleset, bot__is_deleted=False, status=Version.Status.READY
    )
    working = working.select_related("bot", "rating").defer("log")
    active = working.filter(active_for__isnull=False, bot__is_retired=False)
    order = [HOUSE_PREFIX + name for name in house.DESCRIPTIONS]
    house_bots = {version.bot.name: version for version in active.filter(bot__is_house=True)}
    own = working.filter(bot__in=own_bots).order_by("-pk")
    others = active.filter(bot__is_house=False).exclude(bot__in=own_bots)
    # A student looks for classmates first.
    in_a_private_club = Case(When(bot__club__is_private=True, then=0), default=1)
    best_first = others.order_by(in_a_private_club, F("rating__elo").desc(nulls_last=True), "pk")
    groups = {
        _("House bots"): [house_bots[name] for name in order if name in house_bots],
        _("Your versions"): list(own[:_OWN_LISTED]),
        _("Other people’s bots"): list(best_first[:_OTHERS_LISTED]),
    }
    return {label: versions for label, versions in groups.items() if versions}
