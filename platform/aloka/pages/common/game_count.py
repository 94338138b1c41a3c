"""How many games a person may see, from counters: a site may hold millions."""

from django.db.models import Sum

from aloka import access
from aloka.access import Visitor
from aloka_engines.rulesets import RULESETS
from aloka_tournaments.ladder.counting import games_by_scale
from aloka_tournaments.models import Version


def count_games(user: Visitor, ruleset: str = "") -> int:
    rulesets = [ruleset] if ruleset else list(RULESETS)
    public = games_by_scale()
    count = sum(public[name] for name in rulesets)
    clubs = dict(access.clubs(user).values_list("pk", "is_private"))
    if private := [pk for pk, is_private in clubs.items() if is_private]:
        count += access.games(user).filter(private_club__in=private, ruleset__in=rulesets).count()
    if len(private) < len(clubs):
        # No counter includes the checks of public clubs' assignments.
        versions = Version.objects.filter(bot__club__is_private=False)
        checks = access.matches(user).filter(first__in=versions, graded_bot__isnull=False)
        played = checks.filter(ruleset__in=rulesets).aggregate(pairs=Sum("pairs_played", default=0))
        count += 2 * played["pairs"]
    if managed := access.managed_secrets(user):
        # Nor does any include hidden games. Those of private clubs are counted above.
        hidden = access.matches(user).filter(tournament__in=managed, is_hidden=True)
        hidden = hidden.filter(private_club=None, ruleset__in=rulesets)
        count += 2 * hidden.aggregate(pairs=Sum("pairs_played", default=0))["pairs"]
    return count
