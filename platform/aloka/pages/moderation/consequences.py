"""What a disqualification or a reinstatement will do, told before it is confirmed."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from aloka_tournaments.events import format_values, hiding
from aloka_tournaments.events.entrants import disqualifying, reinstating, reranking
from aloka_tournaments.events.stages import chain, filling
from aloka_tournaments.events.standings import seeded_entries
from aloka_tournaments.formats import FORMATS, Standing
from aloka_tournaments.formats.format import FixedFormat
from aloka_tournaments.models import Entry, Match, Tournament

Status = Tournament.Status


class Move(NamedTuple):
    entry: Entry
    before: Standing
    after: Standing


class Consequences(NamedTuple):
    notes: list[str]
    warnings: list[str]
    """What cannot be undone."""
    moves: list[Move]
    """The lines of the standings that change, by their new rank."""
    stages: list[tuple[Tournament, str]]


def consequences_of(entry: Entry) -> Consequences:
    """Of reinstating it if it is disqualified, and otherwise of disqualifying it."""
    tournament, lines = entry.tournament, []
    if entry.seed is not None:
        out = format_values.field_of(tournament).withdrawn
        before = {line.entrant: line for line in reranking.ranking_without(tournament, out)}
        entries = list(seeded_entries(tournament))
        after = reranking.ranking_without(tournament, out ^ {entry.seed})
        lines = [Move(entries[line.entrant], before[line.entrant], line) for line in after]
    is_return = entry.status == Entry.Status.DISQUALIFIED
    notes, warnings = _of_return(entry) if is_return else _of_removal(entry)
    later = [each for each in chain.later_stages(tournament) if each.status != Status.CANCELLED]
    return Consequences(
        notes,
        warnings,
        [line for line in lines if _shown(line.before) != _shown(line.after)],
        [(stage, _of_stage(stage, entry, lines)) for stage in later],
    )


def _shown(line: Standing) -> tuple[int, float, bool]:
    return line.rank, line.points, line.withdrawn


def _of_removal(entry: Entry) -> tuple[list[str], list[str]]:
    tournament = entry.tournament
    if entry.seed is None:
        notes = [_("It will not play, and its authors cannot enter again.")]
        if tournament.previous_id and len(filling.eligible(tournament)) <= (
            tournament.advance or 0
        ):
            notes = [_("It will not play, and nobody can take its place. Make the stage smaller.")]
        elif tournament.previous_id:
            notes = [_("It will not play. The next in the previous stage takes its place.")]
        return notes, [_("It can be reinstated only until the tournament starts.")]
    format = FORMATS[tournament.format]
    notes = [_("It is ranked last. Its games stay, and stay in the ratings.")]
    if format.view == "cross-table":
        notes.append(_("Its matches no longer count for its opponents."))
    else:
        notes.append(_("Matches that were played stand: none is played again."))
    if hiding.with_hidden(tournament).is_over:
        return [*notes, _("To reinstate it gives back today’s standings.")], []
    notes.append(_("Its remaining matches go to its opponents, as walkovers."))
    if isinstance(format, FixedFormat):
        warning = _("Once the tournament ends, those matches can no longer be played.")
    else:
        warning = _(
            "A walkover cannot be undone once a match that follows from it has a game, or once the "
            "tournament ends. That can be within seconds."
        )
    warnings = [warning]
    if tournament.status == Status.RUNNING:
        warnings.append(_("If you are not sure, pause the tournament first."))
    others = tournament.matches.exclude(pk__in=disqualifying.matches_of(entry))
    if not others.filter(state__in=Match.UNFINISHED).exists():
        warnings.append(_("No other match is waiting, so this may end the tournament at once."))
    return notes, warnings


def _of_return(entry: Entry) -> tuple[list[str], list[str]]:
    tournament = entry.tournament
    if entry.seed is None:
        if tournament.previous_id:
            return [_("It takes its place again, if it still advances.")], []
        return [_("It is entered again.")], []
    undoing = reinstating.plan_undoing(entry)
    format = FORMATS[tournament.format]
    notes, warnings = [_("It is ranked by its results again.")], []
    if tournament.is_under_way and isinstance(format, FixedFormat):
        notes.append(_("It plays the matches that it has missed."))
    elif undoing.played_after_all:
        notes.append(
            _(
                "The match that it gave as a walkover is played. Those that followed from it have "
                "no game yet, and are paired again."
            )
        )
    if count := len(undoing.lost_for_good):
        warning = ngettext(
            "%(count)d walkover cannot be undone. It stays a loss.",
            "%(count)d walkovers cannot be undone. They stay losses.",
            count,
        )
        warnings.append(warning % {"count": count})
    if _misses_matches(entry, undoing):
        warnings.append(_("Matches that it missed while it was out will not be played."))
    return notes, warnings


def _misses_matches(entry: Entry, undoing: reinstating.Undoing) -> bool:
    tournament, format = entry.tournament, FORMATS[entry.tournament.format]
    rounds = set(disqualifying.matches_of(entry).values_list("round", flat=True))
    if isinstance(format, FixedFormat):
        return tournament.is_over and bool(reinstating.passed_over(entry))
    kept = tournament.matches.exclude(pk__in=[each.pk for each in undoing.paired_again])
    return not format.knockout and kept.exclude(round__in=rounds).exists()


def _of_stage(stage: Tournament, entry: Entry, lines: list[Move]) -> str:
    if stage.started_at:
        state = _("It is over.") if stage.is_over else _("It is under way.")
        return state + " " + _("It keeps its entrants, and nobody is added.")
    if stage.previous_id != entry.tournament_id and stage.filled_at:
        return _(
            "It has not started. Its entrants change only if its previous stage’s standings do."
        )
    if stage.previous_id != entry.tournament_id or entry.tournament.status != Status.FINISHED:
        return _("It has not started. It will take its entrants when its previous stage ends.")
    could_play = filling.eligible(stage) | {entry.seed}
    will = [line.entry for line in lines if not line.after.withdrawn]
    will = [each for each in will if each.seed in could_play][: stage.advance]
    now = filling.qualifiers(stage)
    sentences = [_("It has not started, so it is filled again from the new standings.")]
    if len(will) < (stage.advance or 0):
        sentences.append(_("Too few entrants are left for it: you will have to change its size."))
    elif set(will) == set(now):
        sentences.append(_("The same entrants advance."))
    else:
        if leaving := [each.name for each in now if each not in will]:
            sentences.append(_("Out: %(bots)s.") % {"bots": ", ".join(leaving)})
        joining = [each.name for each in will if each not in now]
        sentences.append(_("In: %(bots)s.") % {"bots": ", ".join(joining)})
    return " ".join(sentences)
