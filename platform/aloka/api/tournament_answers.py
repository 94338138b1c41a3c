"""How the API, and `aloka tournament --json`, describe a tournament and a match."""

from datetime import datetime

from ninja import Field, Schema

from aloka import access
from aloka.access import Visitor
from aloka_tournaments.clubs import sharing
from aloka_tournaments.events.entrants import awaited_builds
from aloka_tournaments.events.entrants.kept_names import ERASED_OWNER
from aloka_tournaments.events.seeding import seeding_of
from aloka_tournaments.events.stages import filling
from aloka_tournaments.events.standings import ranked_seeds
from aloka_tournaments.formats.groups import group_name
from aloka_tournaments.models import Entry, Match, Tournament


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


def describe_tournament(tournament: Tournament, visitor: Visitor) -> dict[str, object]:
    summary = summarise_tournament(tournament, visitor)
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


def summarise_tournament(tournament: Tournament, visitor: Visitor) -> dict[str, object]:
    seen = access.as_seen_by(visitor, tournament)
    worked_out: dict[str, object] = {
        "seeding": seeding_of(tournament),
        "matches_revealed": tournament.matches_played if tournament.hidden else None,
    }
    return {
        name: worked_out[name] if name in worked_out else seen.serializable_value(name)
        for name in TournamentSummary.model_fields
    }


def describe_match(match: Match) -> dict[str, object]:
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
