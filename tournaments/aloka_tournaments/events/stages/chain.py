"""Which stages a tournament is linked to, and which links are allowed."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from aloka_tournaments.models import Tournament
from aloka_tournaments.refusals import RefusedError

MOST_EARLIER_STAGES = 20


def earlier_stages(tournament: Tournament) -> list[Tournament]:
    """The nearest first. Two edits at the same moment could make a loop, so it stops at one."""
    found: list[Tournament] = []
    stage = tournament.previous
    while stage and stage not in found:
        found.append(stage)
        stage = None if stage == tournament else stage.previous
    return found


def first_stage(tournament: Tournament) -> Tournament:
    return [tournament, *earlier_stages(tournament)][-1]


def later_stages(tournament: Tournament) -> list[Tournament]:
    """The whole tree that follows it, each stage after its previous one."""
    found, level = [tournament], [tournament]
    while level:
        following = Tournament.objects.filter(previous__in=level).order_by("pk")
        level = [stage for stage in following if stage not in found]
        found += level
    return found[1:]


def contest_stages(tournament: Tournament) -> list[Tournament]:
    first = first_stage(tournament)
    return [first, *later_stages(first)]


def next_stages(tournament: Tournament) -> QuerySet[Tournament]:
    """Those that take its entrants and were not cancelled, the oldest first."""
    return tournament.next_stages.exclude(status=Tournament.Status.CANCELLED).order_by("pk")


def check_link(stage: Tournament) -> None:
    previous = stage.previous
    assert previous is not None
    values = {"previous": previous.name, "its": previous.ruleset, "ours": stage.ruleset}
    earlier = earlier_stages(stage)
    if previous.club_id != stage.club_id:
        message = _("A stage must be in the same club as its previous stage, “%(previous)s”.")
    elif previous == stage:
        message = _("A tournament cannot be its own previous stage: that would be a loop.")
    elif stage in earlier:
        message = _(
            "These stages make a loop: “%(previous)s” comes after this one, so it cannot also "
            "come before it."
        )
    elif len(earlier) > MOST_EARLIER_STAGES:
        message = _("A stage can have at most %(limit)d stages before it.")
        raise RefusedError(message % {"limit": MOST_EARLIER_STAGES}, "previous")
    elif previous.status == Tournament.Status.CANCELLED:
        message = _(
            "The previous stage, “%(previous)s”, was cancelled, so nobody advances from it. "
            "This stage needs another previous stage."
        )
    elif previous.ruleset != stage.ruleset:
        message = _(
            "The previous stage, “%(previous)s”, plays the ruleset %(its)s, and this stage plays "
            "%(ours)s."
        )
    elif stage.requires_sources and not previous.requires_sources:
        message = _(
            "This stage cannot require sources, because “%(previous)s” does not. Its entrants "
            "were not told."
        )
        raise RefusedError(message % values, "requires_sources")
    else:
        return
    raise RefusedError(message % values, "previous")
