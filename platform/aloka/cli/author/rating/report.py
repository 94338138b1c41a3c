"""The ratings as a table, or as JSON."""

import json

from rich.cells import cell_len, set_cell_size

from aloka.cli.terminal import printable
from aloka_tournaments.ratings.fit import Estimate, Fit

_WIDEST_NAME = 40


def as_json(fit: Fit, names: list[str]) -> str:
    ratings = [
        {"name": name, "elo": each.elo, "margin": each.margin, "games": each.games}
        | {"provisional": each.provisional}
        for name, each in _best_first(fit, names)
    ]
    return json.dumps({"ratings": ratings, "first_move": fit.first_move})


def as_table(fit: Fit, names: list[str]) -> str:
    """Not rich's table, which takes a minute over 100,000 rows."""
    rows = [
        (printable(" ".join(name.split())), estimate) for name, estimate in _best_first(fit, names)
    ]
    width = min(_WIDEST_NAME, max(len("Name"), *(cell_len(name) for name, _ in rows)))
    lines = [f"{'Rank':>6}  {'Name':{width}}  {'Elo':>5}  Margin  {'Games':>7}"]
    for rank, (name, each) in enumerate(rows, 1):
        padded = set_cell_size(name, max(width, cell_len(name)))
        remark = "cut off" if each.cut_off else "provisional" if each.provisional else ""
        figures = f"{each.elo:5.0f}  {f'±{each.margin:.0f}':>6}  {each.games:7,}"
        lines.append(f"{rank:6}  {padded}  {figures}  {remark}".rstrip())
    games = sum(each.games for _, each in rows) // 2
    return "\n".join(
        [*lines, "", f"Games: {games:,}. Moving first is worth {fit.first_move:.0f} Elo."]
    )


def _best_first(fit: Fit, names: list[str]) -> list[tuple[str, Estimate]]:
    rows = [(names[number], estimate) for number, estimate in fit.estimates.items()]
    return sorted(rows, key=lambda row: (-round(row[1].elo, 6), row[0]))
