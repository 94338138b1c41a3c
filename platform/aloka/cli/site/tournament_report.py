"""The standings of a finished tournament, in the terminal."""

from django.conf import settings
from django.db.models import Count
from rich.table import Table

from aloka.cli.terminal import plain_console, printable
from aloka_tournaments.events.standings import ranked_entries
from aloka_tournaments.formats.groups import group_name
from aloka_tournaments.models import Rating, Tournament


def print_standings(tournament: Tournament) -> None:
    lines = ranked_entries(tournament)
    ratings = Rating.objects.in_bulk([line.entry.version_id for line in lines])
    table = Table(box=None, pad_edge=False)
    for heading in ("Rank", "Bot", "Points", "Won", "Drawn", "Lost", "Elo"):
        table.add_column(heading, justify="left" if heading == "Bot" else "right", overflow="fold")
    has_groups = any(standing.place for _entry, standing in lines)
    if has_groups:
        table.add_column("Group")
    for entry, standing in lines:
        group = [f"{group_name(standing.group)}{standing.place}"] if has_groups else []
        figures = (f"{standing.points:g}", standing.won, standing.drawn, standing.lost)
        rating = ratings.get(entry.version_id, "")
        table.add_row(*map(str, (standing.rank, printable(entry.name), *figures, rating, *group)))

    console = plain_console()
    console.print(table)
    console.print(
        f"\n{tournament.games_played} {'games' if tournament.rated else 'unrated games'} of "
        f"{tournament.ruleset} at {tournament.time_control}. Won, drawn and lost count matches."
    )
    made = len({standing.group for _entry, standing in lines})
    if tournament.groups and made < tournament.groups:
        console.print(f"Groups: {made} instead of {tournament.groups}. Too few entrants started.")
    forfeits = tournament.games.exclude(reason__in=("rules", "resign")).values_list("reason")
    if counts := [f"{count} {reason}" for reason, count in forfeits.annotate(Count("pk"))]:
        console.print(f"Forfeits: {', '.join(counts)}.")
    where = settings.ALOKA_URL or "the site that `aloka serve` runs, at "
    console.print(f"Replays are on {where}{tournament.get_absolute_url()}")
