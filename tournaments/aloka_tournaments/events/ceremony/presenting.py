"""The presenter's two keys.

Each match has three steps: the bracket as it stands, the deciding game, the result. The match is
revealed only at the third, so no page can show its score while the game is on the board.
"""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.events import revealing
from aloka_tournaments.events.ceremony import preparing, running_order
from aloka_tournaments.events.revisions import begin_change
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Ceremony, Match, Tournament
from aloka_tournaments.models.ceremonies import Scene, Step
from aloka_tournaments.refusals import RefusedError


def can_present(tournament: Tournament) -> bool:
    return tournament.hidden and tournament.status != Tournament.Status.CANCELLED


@transaction.atomic
def press(tournament: Tournament, seen: int, *, goes_back: bool = False) -> None:
    """Moves every screen by one step. Raises `RefusedError`.

    `seen` is the `presses` of the presenter's screen. A press on an older screen moves nothing.
    """
    tournament = begin_change(tournament.pk)
    if not tournament.hidden:
        raise RefusedError(_("Only a tournament with hidden results has a ceremony."))
    if tournament.status == Tournament.Status.CANCELLED:
        raise RefusedError(_("This tournament was cancelled. What was hidden stays hidden."))
    if not tournament.started_at:
        raise RefusedError(_("The ceremony can begin once the tournament has started."))
    ceremony, _is_new = Ceremony.objects.get_or_create(tournament=tournament)
    if seen == ceremony.presses:
        if not _move(ceremony, tournament, goes_back):
            return
    elif ceremony.is_on or not ceremony.steps:
        return
    # Otherwise it had lapsed, and resumes on the step where it was left.
    ceremony.presses += 1
    ceremony.shown_at = timezone.now()
    ceremony.save()
    if act := running_order.next_act(tournament):
        preparing.ask_about(act.match)


def _move(ceremony: Ceremony, tournament: Tournament, goes_back: bool) -> bool:
    """False at either end."""
    current = ceremony.step()
    if goes_back:
        if ceremony.position == 0:
            return False
        ceremony.position -= 1
    elif current is None:
        ceremony.steps.append(Step(Scene.BRACKET))
    elif ceremony.step(ahead=1):
        ceremony.position += 1
    elif current.scene == Scene.PODIUM and tournament.status == Tournament.Status.FINISHED:
        return False
    else:
        ceremony.steps.append(_take_step_after(current, tournament))
        ceremony.position += 1
    return True


def _take_step_after(current: Step, tournament: Tournament) -> Step:
    if current.scene == Scene.GAME:
        return _reveal(tournament, current)
    if tournament.status == Tournament.Status.FINISHED:
        return Step(Scene.PODIUM)
    if current.scene != Scene.BRACKET:
        return Step(Scene.BRACKET)
    act = running_order.next_act(tournament)
    if act is None:
        raise RefusedError(_("The next match is still being played. Try again in a moment."))
    step = Step(Scene.GAME, act.match.pk, act.is_whole_round)
    return step if running_order.deciding_game(act.match.pk) else _reveal(tournament, step)


def _reveal(tournament: Tournament, step: Step) -> Step:
    """Another manager may have done so already."""
    match = Match.objects.get(pk=step.match_id or 0)
    revealing.reveal_match(tournament, match)
    if step.is_whole_round and not FORMATS[tournament.format].knockout:
        revealing.reveal(tournament, match.round)
    elif step.is_whole_round:
        # The other bracket has a round of the same number, which gets its own turn.
        for other in running_order.round_of(match).filter(is_hidden=True):
            revealing.reveal_match(tournament, other)
    return step._replace(scene=Scene.RESULT)
