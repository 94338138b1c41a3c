"""Revealing the results of a hidden tournament."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Field, Router, Schema

from aloka.api.auth import ManagerAuth, caller
from aloka.api.errors import find_or_404
from aloka.api.paging import Id
from aloka.api.tournament_answers import TournamentOut, describe_tournament
from aloka.api.tournaments import find_managed
from aloka_tournaments.events import revealing
from aloka_tournaments.refusals import RefusedError

router = Router(tags=["Tournaments"])


class RevealIn(Schema):
    # A misspelt field must not be taken for no field, which reveals everything.
    model_config = {"extra": "forbid"}

    round: int | None = Field(None, description="Reveal the matches up to this round.")
    match: Id | None = Field(None, description="Reveal only this match.")


@router.post("tournaments/{int:id}/reveal", response=TournamentOut, auth=ManagerAuth())
def reveal_tournament(request: HttpRequest, id: int, what: Body[RevealIn | None] = None) -> object:
    """With no body, everything. A round that is still being played is revealed as it ends."""
    tournament, what = find_managed(request, id), what or RevealIn(round=None, match=None)
    if request.GET:
        raise RefusedError(_("Send “round” or “match” in the JSON body, not in the address."))
    if what.match is None:
        tournament = revealing.reveal(tournament, what.round)
    elif what.round is None:
        match = find_or_404(tournament.matches.all(), what.match)
        tournament = revealing.reveal_match(tournament, match)
    else:
        raise RefusedError(_("Give a round or a match, not both."))
    return describe_tournament(tournament, caller(request))
