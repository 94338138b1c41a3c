"""Who advances to a stage. Until it starts, its entries follow the previous stage's standings."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.events.entrants import deadlines
from aloka_tournaments.events.revisions import begin_change, raise_revision
from aloka_tournaments.events.stages.chain import check_link
from aloka_tournaments.events.standings import Line, ranked_entries, seeded_entries
from aloka_tournaments.models import Entry, Tournament, Version
from aloka_tournaments.refusals import RefusedError


def eligible(stage: Tournament) -> set[int | None]:
    """The seeds of the previous stage that could play in this one. No result is read."""
    assert stage.previous is not None
    in_previous = seeded_entries(stage.previous).filter(
        status=Entry.Status.ENTERED, bot__is_deleted=False
    )
    if stage.keeps_versions:
        in_previous = in_previous.filter(version__status=Version.Status.READY)
    else:
        in_previous = in_previous.exclude(bot__active_version=None)
    barred = {
        _identity(entry)
        for entry in stage.entries.filter(status=Entry.Status.DISQUALIFIED, seed=None)
    }
    return {
        seed
        for seed, bot, version in in_previous.values_list("seed", "bot", "version")
        if barred.isdisjoint([(bot, None), (bot, version)])
    }


def qualifiers(stage: Tournament) -> list[Entry]:
    """The previous stage's entries that would advance now, best first. None until it finishes."""
    return [line.entry for line in _qualifying_lines(stage)]


def check_fillable(stage: Tournament) -> None:
    """Refuses what waiting will not fix."""
    check_link(stage)
    assert stage.previous is not None
    assert stage.advance is not None
    if stage.previous.started_at and (count := len(eligible(stage))) < stage.advance:
        message = _(
            "This stage cannot be filled. It takes %(advance)d entrants, and the number who can "
            "advance from “%(previous)s” is only %(count)d."
        )
        values = {"advance": stage.advance, "previous": stage.previous.name, "count": count}
        raise RefusedError(message % values, "advance")


def problem(stage: Tournament) -> str:
    """Why an open stage cannot be filled. Blank if it can, or if it only has to wait."""
    if stage.previous_id and stage.status == Tournament.Status.OPEN:
        try:
            check_fillable(stage)
        except RefusedError as refusal:
            return str(refusal)
    return ""


@transaction.atomic
def refill(stage: Tournament) -> None:
    """Nothing changes once it has started."""
    stage = begin_change(stage.pk)
    if stage.previous_id and stage.status == Tournament.Status.OPEN:
        fill(stage)


def fill(stage: Tournament) -> list[Line]:
    """Make the entries of a locked, open stage agree with the lines that advance, and give those.

    Whoever still advances keeps its entry, and so the version that a deadline fixed.
    """
    lines = [] if problem(stage) else _qualifying_lines(stage)
    present = {
        _identity(each): each for each in stage.entries.filter(status__in=Entry.IN_THE_RUNNING)
    }
    entries = []
    for draft, (old, standing) in zip(_drafts(stage, lines), lines, strict=True):
        entry = present.get(_identity(draft), draft)
        entry.previous_seed, entry.previous_rank = old.seed, standing.rank
        if entry.pk is None and entry.follows_bot and deadlines.settle_newcomer(entry, stage):
            entry.version_id = entry.version_id or old.version_id
        entries.append(entry)

    kept = [entry for entry in entries if entry.pk]
    others = stage.entries.exclude(pk__in=[entry.pk for entry in kept])
    others.exclude(status=Entry.Status.DISQUALIFIED).delete()
    others.update(previous_rank=None)
    Entry.objects.bulk_update(kept, ["previous_seed", "previous_rank"], batch_size=200)
    if len(kept) < len(entries):
        # The previous stage's page marks them, but must not be locked now.
        transaction.on_commit(lambda: raise_revision(stage.previous_id))
    Entry.objects.bulk_create(entry for entry in entries if entry.pk is None)
    stage.filled_at = (stage.filled_at or timezone.now()) if lines else None
    stage.frozen_at = stage.frozen_at if lines else None
    stage.save(update_fields=["filled_at", "frozen_at"])
    return lines


def fill_to_start(stage: Tournament) -> list[Line]:
    check_fillable(stage)
    if lines := fill(stage):
        return lines
    assert stage.previous is not None
    message = _("This stage cannot start until the previous one, “%(previous)s”, has finished.")
    if stage.previous.hidden:
        message = _(
            "This stage cannot start until the previous one, “%(previous)s”, has finished and all "
            "its hidden results are revealed."
        )
    raise RefusedError(message % {"previous": stage.previous.name})


def _qualifying_lines(stage: Tournament) -> list[Line]:
    # A tournament with hidden results is not `finished` until the last is revealed.
    if stage.previous is None or stage.previous.status != Tournament.Status.FINISHED:
        return []
    seeds = eligible(stage)
    lines = [line for line in ranked_entries(stage.previous) if line.entry.seed in seeds]
    return lines[: stage.advance]


def _drafts(stage: Tournament, lines: list[Line]) -> Iterable[Entry]:
    """A bot that played with several versions keeps them, since it has only one latest."""
    by_bot = Entry.objects.filter(tournament=stage.previous_id).exclude(seed=None).values("bot")
    several = set(
        by_bot.annotate(count=Count("pk")).filter(count__gt=1).values_list("bot", flat=True)
    )
    for old, _standing in lines:
        follows = not stage.keeps_versions and old.bot_id not in several
        version_id = None if follows else old.version_id
        yield Entry(tournament=stage, bot_id=old.bot_id, version_id=version_id, follows_bot=follows)


def _identity(entry: Entry) -> tuple[int, int | None]:
    return entry.bot_id, None if entry.follows_bot else entry.version_id
