"""Tournaments and their matches."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Field, Query, Router, Schema, Status
from ninja.errors import HttpError

from aloka import access
from aloka.api.auth import ManagerAuth, TokenAuth, caller, token_holder
from aloka.api.clubs import find_club
from aloka.api.errors import find_or_404
from aloka.api.paging import Id, Page, Paging, page_of
from aloka.api.tournament_answers import (
    MatchOut,
    TournamentOut,
    TournamentSummary,
    describe_match,
    describe_tournament,
    summarise_tournament,
)
from aloka.api.tournament_terms import TournamentIn
from aloka.arrival import arrival_of
from aloka_tournaments.events import life_cycle, setting_up, starting
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.ladder.recounting import set_rated
from aloka_tournaments.models import Tournament
from aloka_tournaments.models.ordering import by_id_within
from aloka_tournaments.refusals import RefusedError

router = Router(tags=["Tournaments"])


class StartIn(Schema):
    wait: bool = Field(True, description="For the uploads that came in time to be built.")


class EntryIn(Schema):
    bot_id: Id
    join_code: str = ""
    share_source: bool = Field(
        False, description="Needed with `requires_sources`: its managers may read what plays."
    )


class MatchFilter(Paging):
    tournament: int


@router.post("tournaments", response={201: TournamentOut}, auth=ManagerAuth())
def create_tournament(request: HttpRequest, terms: TournamentIn) -> object:
    organiser = token_holder(request)
    if terms.previous is not None:
        previous = access.tournaments(organiser).filter(pk=terms.previous).first()
        if previous is None:
            message = _("There is no tournament %(id)d to be the previous stage.")
            raise RefusedError(message % {"id": terms.previous})
        inherited = {"ruleset": previous.ruleset, "club": previous.club_id}
        terms = terms.model_copy(update=inherited | terms.model_dump(exclude_unset=True))
    club = None if terms.club is None else find_club(request, terms.club, staff_only=True)
    if club is None and not access.organises(organiser):
        raise HttpError(403, _("Only an organiser can do this."))
    known = access.versions(organiser).select_related("bot__club").in_bulk(terms.entrants)
    for pk in terms.entrants:
        if pk not in known:
            raise RefusedError(_("There is no version %(id)d.") % {"id": pk})
    tournament = setting_up.create_tournament(
        organiser.pk,
        Terms.from_columns(
            **terms.model_dump(exclude={"entrants", "club", "previous", "seeding"}),
            previous_id=terms.previous,
            seeding=terms.seeding or "",
        ),
        [known[pk] for pk in terms.entrants],
        club=club,
    )
    return Status(201, describe_tournament(tournament, organiser))


@router.get("tournaments", response=Page[TournamentSummary])
def list_tournaments(request: HttpRequest, paging: Query[Paging]) -> object:
    """The newest first."""
    visitor = caller(request)
    rows = access.tournaments(visitor).order_by("-pk")
    return page_of(rows, paging, lambda row: summarise_tournament(row, visitor))


@router.get("tournaments/{int:id}", response=TournamentOut)
def get_tournament(request: HttpRequest, id: int) -> object:
    return describe_tournament(_find(request, id), caller(request))


@router.post("tournaments/{int:id}/entries", response={201: TournamentOut}, auth=TokenAuth())
def enter_tournament(request: HttpRequest, id: int, entry: EntryIn) -> object:
    """Enter a bot of yours. It plays with the version that is active at the deadline."""
    tournament, bot = _find(request, id), find_or_404(access.bots(caller(request)), entry.bot_id)
    if not access.owns(caller(request), bot):
        raise HttpError(403, _("You can enter only your own bots."))
    entries.enter(
        tournament, bot, entry.join_code, at=arrival_of(request), shares_source=entry.share_source
    )
    return Status(201, describe_tournament(tournament, caller(request)))


@router.post("tournaments/{int:id}/start", response=TournamentOut, auth=ManagerAuth())
def start_tournament(request: HttpRequest, id: int, how: Body[StartIn | None] = None) -> object:
    """While `waiting_for` lists versions, it stays `open`. It then starts by itself."""
    started = starting.start(find_managed(request, id), wait=how is None or how.wait)
    return describe_tournament(started, caller(request))


@router.post("tournaments/{int:id}/pause", response=TournamentOut, auth=ManagerAuth())
def pause_tournament(request: HttpRequest, id: int) -> object:
    return describe_tournament(life_cycle.pause(find_managed(request, id)), caller(request))


@router.post("tournaments/{int:id}/resume", response=TournamentOut, auth=ManagerAuth())
def resume_tournament(request: HttpRequest, id: int) -> object:
    return describe_tournament(life_cycle.resume(find_managed(request, id)), caller(request))


@router.post("tournaments/{int:id}/cancel", response=TournamentOut, auth=ManagerAuth())
def cancel_tournament(request: HttpRequest, id: int) -> object:
    return describe_tournament(life_cycle.cancel(find_managed(request, id)), caller(request))


@router.post("tournaments/{int:id}/rate", response=TournamentOut, auth=ManagerAuth())
def rate_tournament(request: HttpRequest, id: int) -> object:
    """Make its games count for ratings, also those already played."""
    return describe_tournament(set_rated(find_managed(request, id), True), caller(request))


@router.post("tournaments/{int:id}/unrate", response=TournamentOut, auth=ManagerAuth())
def unrate_tournament(request: HttpRequest, id: int) -> object:
    """Take its games out of the ratings, also those already played."""
    return describe_tournament(set_rated(find_managed(request, id), False), caller(request))


@router.get("matches", response=Page[MatchOut])
def list_matches(request: HttpRequest, query: Query[MatchFilter]) -> object:
    """A match is listed once its entrants are known and its round is near."""
    matches = by_id_within(
        access.matches(caller(request)), "tournament_id", _find(request, query.tournament).pk
    )
    return page_of(matches, query, describe_match)


@router.get("matches/{int:id}", response=MatchOut)
def get_match(request: HttpRequest, id: int) -> object:
    return describe_match(find_or_404(access.matches(caller(request)), id))


def _find(request: HttpRequest, pk: int) -> Tournament:
    return find_or_404(access.tournaments(caller(request)), pk)


def find_managed(request: HttpRequest, pk: int) -> Tournament:
    tournament = _find(request, pk)
    if access.manages_tournament(caller(request), tournament):
        return tournament
    if tournament.club_id:
        raise HttpError(403, _("Only the staff of its club can manage this tournament."))
    raise HttpError(403, _("Only an organiser can do this."))
