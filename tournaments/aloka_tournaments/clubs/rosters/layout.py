"""Where a roster's header is, and which column holds what."""

from collections import Counter
from dataclasses import dataclass

from aloka_engines.spelling import fold_name
from aloka_tournaments.clubs.rosters.cells import read_team
from aloka_tournaments.clubs.rosters.headers import LINES_SEARCHED, guess_columns, names_groups
from aloka_tournaments.clubs.rosters.tables import Table
from aloka_tournaments.clubs.teams import MOST_IN_TEAM


@dataclass(frozen=True)
class Layout:
    header_line: int
    """The students come after it. 0 if there is no header."""
    columns: dict[str, int]
    """For each role in `headers.py` that the file has."""

    @property
    def tells_who(self) -> bool:
        return bool(self.columns.keys() - {"team"})


def choose_table(tables: list[Table]) -> int:
    """The first sheet that looks most like a roster."""
    return max(range(len(tables)), key=lambda n: min(len(guess_layout(tables[n]).columns), 2))


def guess_layout(table: Table, header_line: int | None = None) -> Layout:
    if header_line is None:
        header_line = _find_header(table)
    header = header_of(table, header_line)
    columns = guess_columns(header)
    if (team := columns.get("team")) is not None and names_groups(header[team]):
        cells = (row[team] for line, row in table.rows if line > header_line and team < len(row))
        sizes = Counter(filter(None, (fold_name(read_team(cell)) for cell in cells)))
        if max(sizes.values(), default=0) > MOST_IN_TEAM:
            del columns["team"]  # These are classes or tutorial groups, which share no bots.
    return Layout(header_line, columns)


def header_of(table: Table, header_line: int) -> list[str]:
    return next((cells for line, cells in table.rows if line == header_line), [])


def _find_header(table: Table) -> int:
    """Of rows that name as many columns, the widest: a title may say "Name:" too."""
    best, best_score = 0, (0, 0)
    for line, cells in table.rows[:LINES_SEARCHED]:
        columns = guess_columns(cells)
        score = (len(columns), sum(map(bool, cells)))
        if columns.keys() - {"team"} and score > best_score:
            best, best_score = line, score
    return best
