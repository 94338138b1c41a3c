"""Tournaments and their matches."""

from datetime import UTC, datetime
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Field, Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import AwareDatetime, BeforeValidator, create_model

from aloka import access
from aloka.access import Visitor
from aloka.api.auth import ManagerAuth, TokenAuth, caller, token_holder
from aloka.api.clubs import find_club
from aloka.api.errors import find_or_404
from aloka.api.paging import Id, Page, Paging, page_of
from aloka.arrival import arrival_of
from aloka_tournaments.clubs import sharing
from aloka_tournaments.events import life_cycle, setting_up, starting
from aloka_tournaments.events.entrants import awaited_builds, entries
from aloka_tournaments.events.entrants.kept_names import ERASED_OWNER
from aloka_tournaments.events.seeding import seeding_of
from aloka_tournaments.events.stages import filling
from aloka_tournaments.events.standings import ranked_seeds
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.events.typed_deadlines import read_deadline
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.formats.groups import group_name
from aloka_tournaments.ladder.recounting import set_rated
from aloka_tournaments.models import Entry, Match, Tournament
from aloka_tournaments.models.ordering import by_id_within
from aloka_tournaments.refusals import RefusedError

router = Router(tags=["Tournaments"])


def _typed_deadline(value: object) -> object:
    """Anything else is left to pydantic, which also reads seconds since 1970."""
    try:
        return read_deadline(str(value)) or value
    except RefusedError as refusal:
        raise ValueError(str(refusal)) from None


# In some time zone a later moment has a year of five digits, which Python cannot hold.
Deadline = Annotated[
    AwareDatetime, Field(lt=datetime(9999, 1, 1, tzinfo=UTC)), BeforeValidator(_typed_deadline)
]


_OPTION_FIELDS: dict[str, Any] = {
    option.name: (
        option.type if option.type is bool else option.type | None,
        Field(option.default, description=f"For the format {format.name}."),
    )
    for format in FORMATS.values()
    for option in format.options
}
FormatOptions: Any = create_model("FormatOptions", __base__=Schema, **_OPTION_FIELDS)


class TournamentIn(FormatOptions):  # type: ignore[misc]
    model_config = {"extra": "forbid"}

    name: str
    ruleset: str = "awale"
    format: str = "round-robin"
    time_control: str = "100ms"
    games_per_match: int = 2
    entrants: list[Id] = Field([], description="Version ids. In a gauntlet the first meets all.")
    openings: str = Field("random", description="random, or book for balanced openings")
    opening_plies: int | None = None
    fresh: bool = Field(False, description="Start a new process for each game.")
    description: str = ""
    admission: str = Field("organiser", description="organiser, public or code")
    entries_per_person: int = 1
    deadline: Deadline | None = None
    starts_at_deadline: bool = True
    rated: bool = Field(True, description="Whether its games count for ratings.")
    club: Id | None = Field(None, description="The id of a club of which you are staff.")
    seeding: str | None = Field(None, description="rating, or listed for the order of `entrants`")
    hidden: bool = Field(False, description="Keep its results secret until they are revealed.")
    requires_sources: bool = Field(False, description="Its managers may compare the sources.")
    previous: Id | None = Field(None, description="The tournament that gives it its entrants.")
    advance: int | None = Field(None, description="How many of that one's first places it takes.")
    keeps_versions: bool = Field(True, description="If false, each bot plays its latest version.")
    starts_after_previous: bool = Field(False, description="Start by itself when that one ends.")


class TournamentSummary(Schema):
    id: int
    name: str
    club: int | None
    status: str = Field(description="open, running, paused, finished or cancelled")
    ruleset: str
    format: str
    time_control: str
    games_per_match: int
    openings: str = Field(description="random, book, or file from `aloka tournament`")
    opening_plies: int | None
    fresh: bool
    rated: bool
    recounting: bool = Field(description="`rated` has changed, and the ratings have yet to follow.")
    seeding: str = Field(description="rating or listed")
    groups: int | None
    hidden: bool
    requires_sources: bool
    previous: int | None
    advance: int | None
    keeps_versions: bool
    starts_after_previous: bool
    admission: str
    deadline: datetime | None
    started_at: datetime | None
    finished_at: datetime | None
    matches_planned: int
    matches_played: int
    matches_revealed: int | None = Field(description="If it is hidden. Others see only these.")
    games_played: int


class StandingOut(Schema):
    rank: int
    seed: int = Field(description="From 1, the highest.")
    group: str | None = Field(description="A, B and so on, in a round robin with groups.")
    place_in_group: int | None
    version: int
    bot: str
    owner: str | None = Field(description=f"`{ERASED_OWNER}` for a person who was erased.")
    team: str | None = Field(description="In a club's tournament, for its members.")
    points: float = Field(description="One for each game won, and a half for each drawn.")
    status: str = Field(description="entered, disqualified, deleted or unbuildable")


class LeftOut(Schema):
    version: int | None
    bot: str
    reason: str


class TournamentOut(TournamentSummary):
    standings: list[StandingOut] = Field(description="Empty before the start.")
    left_out: list[LeftOut]
    waiting_for: list[int] = Field(description="The versions whose builds the start waits for.")
    next_stages: list[int] = Field(description="The tournaments that have it as `previous`.")
    problem: str | None = Field(description="Why an open stage cannot be filled.")
    join_code: str | None = Field(description="Only for those who manage it.")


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


class MatchOut(Schema):
    id: int
    tournament: int | None
    section: str | None = Field(description="main, lower, final or third")
    round: int | None
    versions: list[int | None] = Field(description="The second is null for a bye.")
    points: list[float]
    winner: int | None
    finished: bool
    hidden: bool = Field(description="Not revealed yet. Only managers get such a match.")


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
    return page_of(rows, paging, lambda row: _summarise(row, visitor))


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
    return page_of(matches, query, _describe_match)


@router.get("matches/{int:id}", response=MatchOut)
def get_match(request: HttpRequest, id: int) -> object:
    return _describe_match(find_or_404(access.matches(caller(request)), id))


def describe_tournament(tournament: Tournament, visitor: Visitor) -> dict[str, object]:
    summary = _summarise(tournament, visitor)
    tournament = access.as_seen_by(visitor, tournament)
    sees_teams = access.sees_teams(visitor, tournament.club_id)
    teams = sharing.team_names(tournament.club_id) if sees_teams else {}
    listed = list(tournament.entries.select_related("bot__owner").order_by(*Entry.AS_LISTED))
    by_seed = {entry.seed: entry for entry in listed}
    lines = [(by_seed[standing.entrant], standing) for standing in ranked_seeds(tournament)]
    standings = [
        {
            "rank": standing.rank,
            "seed": standing.entrant + 1,
            "group": group_name(standing.group),
            "place_in_group": standing.place,
            "version": entry.version_id,
            "bot": entry.name,
            "owner": ERASED_OWNER if entry.bot.is_owner_erased else entry.owner or None,
            "team": teams.get(entry.bot_id),
            "points": standing.points,
            "status": entry.status,
        }
        for entry, standing in lines
    ]
    left_out = [
        {"version": entry.version_id, "bot": entry.name, "reason": entry.get_status_display()}
        for entry in listed
        if entry.seed is None and entry.status != Entry.Status.ENTERED
    ]
    shows_code = tournament.admission == Tournament.Admission.CODE and access.manages_tournament(
        visitor, tournament
    )
    return summary | {
        "standings": standings,
        "left_out": left_out,
        "waiting_for": sorted(awaited_builds.awaited(tournament).values_list("pk", flat=True)),
        "next_stages": sorted(tournament.next_stages.values_list("pk", flat=True)),
        "problem": filling.problem(tournament) or None,
        "join_code": tournament.join_code if shows_code else None,
    }


def _find(request: HttpRequest, pk: int) -> Tournament:
    return find_or_404(access.tournaments(caller(request)), pk)


def find_managed(request: HttpRequest, pk: int) -> Tournament:
    tournament = _find(request, pk)
    if access.manages_tournament(caller(request), tournament):
        return tournament
    if tournament.club_id:
        raise HttpError(403, _("Only the staff of its club can manage this tournament."))
    raise HttpError(403, _("Only an organiser can do this."))


def _summarise(tournament: Tournament, visitor: Visitor) -> dict[str, object]:
    seen = access.as_seen_by(visitor, tournament)
    worked_out: dict[str, object] = {
        "seeding": seeding_of(tournament),
        "matches_revealed": tournament.matches_played if tournament.hidden else None,
    }
    return {
        name: worked_out[name] if name in worked_out else seen.serializable_value(name)
        for name in TournamentSummary.model_fields
    }


def _describe_match(match: Match) -> dict[str, object]:
    return {
        "id": match.pk,
        "tournament": match.tournament_id,
        "section": match.section or None,
        "round": match.round or None,
        "versions": [match.first_id, match.second_id],
        "points": [match.first_points, match.second_points],
        "winner": match.winner_id,
        "finished": match.state == Match.State.DONE,
        "hidden": match.is_hidden,
    }
