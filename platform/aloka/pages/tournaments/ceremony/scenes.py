"""What each step of a ceremony shows. It is drawn into the overview, and so once for everybody."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from aloka.pages.board.review import review
from aloka.pages.board.verdicts import player_names
from aloka.pages.board.viewer import showcase_context
from aloka.pages.tournaments.entrants import Entrant
from aloka.pages.tournaments.format_names import round_title
from aloka.pages.tournaments.results.match_boxes import box_of, match_rows, place_key
from aloka.pages.tournaments.results.podium import first_places
from aloka.pages.tournaments.results.standings import Row
from aloka_tournaments.analysis.requests import stored_analysis
from aloka_tournaments.events.ceremony import presenting, running_order
from aloka_tournaments.formats import Place
from aloka_tournaments.models import Ceremony, Game, Match, Tournament
from aloka_tournaments.models.ceremonies import Scene, Step

MOST_OTHER_RESULTS = 8
_NOT_SHOWN = ("comment", "evaluation", "ms")

Context = dict[str, Any]


def scene_of(
    tournament: Tournament, entrants: Mapping[int, Entrant], everyone: Sequence[Row]
) -> Context | None:
    """None unless a ceremony is on, and in the managers' view of the hidden results.

    A step that has lost its subject shows the bracket.
    """
    if tournament.shows_hidden or not presenting.can_present(tournament):
        return None
    ceremony = Ceremony.objects.filter(tournament=tournament).first()
    step = ceremony.step() if ceremony and ceremony.is_on else None
    if ceremony is None or ceremony.shown_at is None or step is None:
        return None
    scene = {"name": step.scene, "press": ceremony.presses}
    match = tournament.matches.filter(pk=step.match_id or 0).first()
    if step.scene == Scene.PODIUM and tournament.status == Tournament.Status.FINISHED:
        return scene | {"podium": first_places(everyone)}
    if step.scene == Scene.RESULT and match and not match.is_hidden:
        return scene | _result(tournament, entrants, match, step)
    if step.scene == Scene.GAME and match and (game := running_order.deciding_game(match.pk)):
        began = round(1000 * ceremony.shown_at.timestamp())
        return scene | {"title": _title(tournament, match), "began": began} | _game(game)
    return scene | {"name": Scene.BRACKET} | _coming(tournament, entrants, ceremony.step(ahead=1))


def _title(tournament: Tournament, match: Match) -> str:
    return round_title(tournament, match.section, match.round)


def _coming(tournament: Tournament, entrants: Mapping[int, Entrant], step: Step | None) -> Context:
    """Who meets next, which the results so far already tell."""
    if step:
        match = tournament.matches.filter(pk=step.match_id or 0).first()
    else:
        act = running_order.next_act(tournament)
        match = act.match if act else None
    if match is None or match.first_seed is None or match.second_seed is None:
        return {}
    return {
        "title": _title(tournament, match),
        "rivals": [entrants[match.first_seed], entrants[match.second_seed]],
        "place": place_key(Place(match.section, match.round, match.slot)),  # type: ignore[arg-type]
    }


def _game(game: Game) -> Context:
    """The presenter lets everybody see this one game. Its own page waits for the result."""
    context = showcase_context(game)
    context["frames"] = [
        {key: value for key, value in frame.items() if key not in _NOT_SHOWN}
        for frame in context["frames"]
    ]
    context |= {"judgements": [], "story": context["verdict"].explanation}
    if analysis := stored_analysis(game):
        names = player_names(game.south_bot.name, game.north_bot.name)
        judged = review(analysis, game.record(), names)
        context["judgements"] = judged.judgements
        if judged.turning_move:
            context["story"] = judged.story
    return context


def _result(
    tournament: Tournament, entrants: Mapping[int, Entrant], match: Match, step: Step
) -> Context:
    revealed = running_order.round_of(match).filter(is_hidden=False)
    (row,) = match_rows(tournament.matches.filter(pk=match.pk))
    box = box_of(row, entrants)
    others = match_rows(revealed.exclude(pk=match.pk)) if step.is_whole_round else []
    winner = next((line.entrant for line in box.lines if line.outcome == "won"), None)
    if winner:
        headline = gettext("%(name)s wins") % {"name": winner.name}
    else:
        headline = gettext("Nobody wins") if match.is_walkover else gettext("A draw")
    return {
        "title": _title(tournament, match),
        "headline": headline,
        "box": box,
        "others": [box_of(other, entrants) for other in others[:MOST_OTHER_RESULTS]],
    }
