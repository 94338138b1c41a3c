import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from aloka import access
from aloka.arrival import ARRIVED_AT
from aloka.pages.common import kept_files
from aloka.pages.common.attachments import attachment, file_attachment
from aloka.pages.common.numbers import small_number
from aloka.pages.tournaments.entrants import Entrant, by_seed, load_entrants
from aloka.pages.tournaments.exports.file_streams import csv_stream, json_stream, zip_stream
from aloka.pages.tournaments.finding import find_as_seen
from aloka.pages.tournaments.results.standings import ranked
from aloka_engines import get_ruleset
from aloka_engines.records.json_lines import write_json_line
from aloka_engines.records.ogn import write_ogn
from aloka_tournaments.clubs import sharing
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.events.hiding import with_hidden
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.formats.groups import group_name
from aloka_tournaments.models import Game, Tournament

GAMES_PATH = re.compile(r"/tournaments/[0-9]+/games\.")
"""The exports that can take long to write."""

GAMES_IN_A_BATCH = 500
# A zip's list of contents is held in memory to the end, so a huge event comes in several.
GAMES_IN_A_ZIP = 50_000

_GAME_COLUMNS = (
    *("id", "match", "section", "round", "number", "south", "north"),
    *("south_version", "north_version", "result", "reason", "south_score", "north_score"),
    *("ruleset", "time_control", "seed", "opening_plies", "moves", "detail", "played_at"),
    *("starved", "void"),
)
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "zip": "application/zip",
}


@require_safe
def standings(request: HttpRequest, pk: int, suffix: str) -> HttpResponse:
    tournament = find_as_seen(request, pk)
    tiebreaks = [name.replace("-", "_") for name in FORMATS[tournament.format].tiebreaks]
    results = ["points", "played", "won", "drawn", "lost", *tiebreaks]
    columns = ["rank", "bot", "owner", "version", "version_number", "seed", "status", *results]
    if tournament.groups:
        columns[columns.index("status") : columns.index("status")] = ["group", "place_in_group"]
    teams = None
    if access.sees_teams(request.user, tournament.club_id):
        columns.insert(columns.index("owner") + 1, "team")
        teams = sharing.team_names(tournament.club_id)
    rows = [dict.fromkeys(columns) | row for row in _standings(tournament, tiebreaks, teams)]
    content = csv_stream(columns, rows) if suffix == "csv" else json_stream(rows)
    return attachment(
        b"".join(content), _file_name(tournament, "standings", suffix), _TYPES[suffix]
    )


@require_safe
def games(request: HttpRequest, pk: int, suffix: str) -> FileResponse:
    def content(tournament: Tournament) -> Iterable[bytes]:
        if suffix == "csv":
            return csv_stream(_GAME_COLUMNS, map(_flat_record, _games(tournament)))
        if suffix == "json":
            return json_stream(map(Game.published, _games(tournament)))
        return (write_json_line(game.published()).encode() for game in _games(tournament))

    return _written_once(request, find_as_seen(request, pk), "games", suffix, content)


@require_safe
def ogn(request: HttpRequest, pk: int) -> FileResponse:
    tournament = find_as_seen(request, pk)
    part = small_number(request.GET.get("part")) or 1
    if part not in ogn_parts(tournament):
        raise Http404
    what = f"games-{part}" if part > 1 else "games"
    content = partial(_ogn_zip, part=part, site=request.get_host())
    return _written_once(request, tournament, what, "zip", content)


def ogn_parts(tournament: Tournament) -> range:
    if get_ruleset(tournament.ruleset).board != "oware":
        return range(0)
    return range(1, max(0, tournament.games_played - 1) // GAMES_IN_A_ZIP + 2)


def _ogn_zip(tournament: Tournament, part: int, site: str) -> Iterator[bytes]:
    ids = tournament.shown_games.order_by("pk").values_list("pk", flat=True)
    after = ids[(part - 1) * GAMES_IN_A_ZIP - 1] if part > 1 else 0
    return zip_stream(
        (
            f"game-{game.pk}.ogn",
            game.played_at,
            write_ogn(
                game.record(),
                event=tournament.name,
                site=site,
                date=game.played_at.date(),
                round=game.match.round,
            ),
        )
        for game in islice(_games(tournament, after), GAMES_IN_A_ZIP)
    )


def _standings(
    tournament: Tournament, tiebreaks: list[str], teams: dict[int, str] | None
) -> Iterator[dict[str, Any]]:
    """Those who have no place follow the rest, with no rank."""

    def who(entrant: Entrant) -> dict[str, Any]:
        return {
            "bot": entrant.bot,
            "owner": entrant.published_owner,
            "version": entrant.version_id,
            "version_number": entrant.version_number,
            "status": entrant.status,
        } | ({} if teams is None else {"team": teams.get(entrant.bot_id)})

    entrants = load_entrants(tournament)
    rows = ranked(tournament, by_seed(entrants)) if tournament.started_at else []
    for entrant, standing in rows:
        in_group = {"group": group_name(standing.group), "place_in_group": standing.place}
        yield {
            **who(entrant),
            **(in_group if tournament.groups else {}),
            "rank": standing.rank,
            "seed": standing.entrant + 1,
            "points": standing.points,
            "played": standing.played,
            "won": standing.won,
            "drawn": standing.drawn,
            "lost": standing.lost,
            **dict(zip(tiebreaks, standing.tiebreaks, strict=False)),
        }
    yield from (who(entrant) for entrant in entrants if entrant.seed is None)


def _games(tournament: Tournament, after: int = 0) -> Iterator[Game]:
    """In batches, so that a large export takes little memory."""
    everything = tournament.shown_games.select_related("south_bot", "north_bot", "match").order_by(
        "pk"
    )
    while batch := list(everything.filter(pk__gt=after)[:GAMES_IN_A_BATCH]):
        kept_names.name_games(batch)
        yield from batch
        after = batch[-1].pk


def _flat_record(game: Game) -> dict[str, Any]:
    return game.published() | {
        "section": game.match.section,
        "round": game.match.round,
        "number": game.number,
        "south_score": game.south_score,
        "north_score": game.north_score,
        "moves": game.moves,
        "played_at": game.played_at.isoformat(timespec="seconds"),
    }


def _written_once(
    request: HttpRequest,
    tournament: Tournament,
    what: str,
    suffix: str,
    content: Callable[[Tournament], Iterable[bytes]],
) -> FileResponse:
    site = request.get_host() if suffix == "zip" else ""  # Only OGN names it.
    # Ids start again with a new database, which may use the same data folder.
    subject = f"{tournament.pk} {tournament.created_at} {what}.{suffix} {site}"
    subject += " for managers" * tournament.shows_hidden
    find = partial(kept_files.find, subject, asked_at=request.META.get(ARRIVED_AT))
    if (file := find(tournament.revision)) is None:
        with kept_files.one_at_a_time():
            begun_at = time.time()
            latest = Tournament.objects.get(pk=tournament.pk)
            tournament = with_hidden(latest) if tournament.shows_hidden else latest
            file = find(tournament.revision) or kept_files.keep(
                subject, content(tournament), tournament.revision, begun_at=begun_at
            )
    return file_attachment(file, _file_name(tournament, what, suffix), _TYPES[suffix])


def _file_name(tournament: Tournament, what: str, suffix: str) -> str:
    what += "-hidden" * tournament.shows_hidden
    return f"{slugify(tournament.name) or f'tournament-{tournament.pk}'}-{what}.{suffix}"
