"""The body of a request that creates a tournament."""

from typing import Any

from ninja import Field, Schema
from pydantic import create_model

from aloka.api.deadlines import Deadline
from aloka.api.paging import Id
from aloka_tournaments.formats import FORMATS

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
