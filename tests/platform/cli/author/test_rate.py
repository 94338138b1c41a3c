import io
import json
import zipfile

import pytest
from typer.testing import CliRunner

from aloka.cli import build_app
from aloka.cli.author.rating import game_files
from aloka.cli.errors import CommandError
from aloka_engines.records import GameRecord
from aloka_engines.records.ogn import write_ogn
from aloka_tournaments.ratings.fit import fit_ratings

NAMES = ["Aïcha", "Kofi, fils", "house:greedy"]
GAMES = [(0, 1, "S"), (1, 0, "N"), (0, 1, "draw"), (1, 2, "S"), (2, 1, "S"), (2, 0, "N")]
HEADER = "south,north,result\n"


@pytest.fixture
def rate(tmp_path):
    def run(*contents, options=("--json",)):
        paths = [tmp_path / f"games{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        command = ["rate", *map(str, paths), *options]
        return CliRunner().invoke(build_app(), command, catch_exceptions=False)

    return run


def table(games=GAMES, separator=",", header=HEADER, **spellings):
    rows = [(f'"{NAMES[s]}"', f'"{NAMES[n]}"', spellings.get(r, r)) for s, n, r in games]
    return header.replace(",", separator) + "".join(separator.join(row) + "\n" for row in rows)


def records():
    return [
        GameRecord("awale", NAMES[s], NAMES[n], moves=[move], result=result, reason="resign")
        for (s, n, result), move in zip(GAMES, "ABCDEF", strict=True)
    ]


def json_lines(games=None, **options):
    games = games or [record.to_dict() for record in records()]
    return "".join(json.dumps(game, **options) + "\n" for game in games)


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("games.jsonl", text)
    return content.getvalue()


FILES = {
    "csv": [table()],
    "two files": [table(GAMES[:2]), table(GAMES[2:])],
    "joined": [table(GAMES[:2]) + "\n,,\n\ufeff" + table(GAMES[2:])],
    "chess results": [table(S="1-0", N="0–1", draw="½-½")],
    "words": [table(S="South wins", N=" nord", draw="Nulle")],
    "french excel": [
        table(GAMES, ";", "Coupe\n\nSud,Nord,Résultat\n", S="1", N="0", draw="0,5").encode("cp1252")
    ],
    "unicode text": [table(separator="\t").replace("\n", "\r\n").encode("utf-16")],
    "pasted": [f"```\n{table(S='1E+00', N='0.0', draw='5E-01')}```\n"],
    "old mac": [table().replace("\n", "\r")],
    "names as typed": [
        table(GAMES[:3])
        + table(GAMES[3:], header="").replace("Kofi, ", " KOFI,").replace("cha", "cha.")
    ],
    "json lines": [json_lines()],
    "indented": [json_lines(indent=2)],
    "a list": [json.dumps([record.to_dict() for record in records()], indent=0)],
    "ogn": ["\n".join(map(write_ogn, records()))],
    "zip": [zipped(json_lines())],
}


@pytest.mark.parametrize("files", FILES.values(), ids=FILES)
def test_any_file_of_the_same_games_gets_the_sites_ratings(rate, files):
    tallies = [(s, n, r == "S", r == "draw", r == "N") for s, n, r in GAMES]
    fit = fit_ratings(tallies, anchor=2)
    printed = json.loads(rate(*files).stdout)
    assert printed["first_move"] == pytest.approx(fit.first_move)
    assert printed["ratings"][0]["name"] == "Aïcha"
    for each in printed["ratings"]:
        elo, margin, games, _ = fit.estimates[NAMES.index(each["name"])]
        assert (each["elo"], each["margin"], each["games"]) == pytest.approx((elo, margin, games))


def test_the_table_is_best_first_and_keeps_names_as_text(rate):
    rows = HEADER + "b\x1b[2J,a,N\n" * 80 + "a,b\x1b[2J,draw\n" * 80
    lines = rate(rows, options=()).stdout.splitlines()
    assert lines[0].split() == ["Rank", "Name", "Elo", "Margin", "Games"]
    assert [line.split()[:2] for line in lines[1:3]] == [["1", "a"], ["2", "b\\x1b[2J"]]
    assert lines[-1].startswith("Games: 160.")


def test_games_that_a_site_would_not_count_are_left_out_and_told(rate):
    games = [record.to_dict() for record in records()]
    changes = [{}, {"starved": True}, {"result": None, "reason": None}, {"north": NAMES[0]}]
    changes.append({"void": True, "result": "N"})
    result = rate(json_lines(games + [games[0] | change for change in changes]))
    assert result.stdout == rate(json_lines()).stdout
    assert (
        "1 repeated, 1 starved, 1 unfinished, 1 of a player against itself, 1 void" in result.stderr
    )


def test_two_versions_of_one_name_are_rated_apart(rate):
    game = records()[0].to_dict() | {"north": NAMES[0], "south_version": 7, "north_version": 9}
    exported = "south,north,south_version,north_version,result\nAïcha,Aïcha,7,9,S"
    for file in (json_lines([game]), exported):
        names = [each["name"] for each in json.loads(rate(file).stdout)["ratings"]]
        assert names == ["Aïcha (id 7)", "Aïcha (id 9)"]


AS_SAVED = {
    "zipped": lambda games: zipped(json_lines(games)),
    "keys in capitals": lambda games: json_lines(
        [{key.upper(): value for key, value in game.items()} for game in games]
    ),
    "by a data frame": lambda games: json_lines(
        [games[0] | {"south_version": 7.0, "north_version": float("nan"), "void": 0.0}]
        + [game | {"void": str(game["void"])} for game in games[1:]]
    ),
}


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_an_export_keeps_its_versions_and_void_games_however_it_is_saved(rate, save):
    site = [(7, False), (7, False), (8, False), (8, True)]
    games = [
        records()[0].to_dict() | {"moves": [move], "south_version": version, "void": void}
        for move, (version, void) in zip("ABCD", site, strict=True)
    ]
    ratings = json.loads(rate(save(games)).stdout)["ratings"]
    played = {each["name"]: each["games"] for each in ratings}
    assert played == {"Aïcha (id 7)": 2, "Aïcha (id 8)": 1, "Kofi, fils": 3}


def test_a_zipped_game_must_name_its_players_too(rate):
    with pytest.raises(CommandError, match="Game 7 of the zip does not name both"):
        rate(zipped(json_lines() + '{"ruleset": "awale", "moves": [], "south": "a"}'))


def test_two_rulesets_never_share_a_scale(rate):
    other = json_lines([records()[0].to_dict() | {"ruleset": "abapa"}])
    with pytest.raises(CommandError, match=r"of awale and of abapa.*--ruleset"):
        rate(json_lines(), other)
    chosen = rate(other, json_lines(), options=("--json", "--ruleset", "Awalé"))
    assert chosen.stdout == rate(json_lines()).stdout


BAD = {
    table() + "a,b,2\n": "Line 8: '2' is no result",
    table() + "\na,b,01-Jan\n": "Line 9: '01-Jan' is no result",
    table() + "a,,S\n": "Line 8: `north` is missing",
    table() + "a,b\n": "Line 8: `result` is missing",
    table() + "a,b,0,5\n": "Line 8: it has 4 cells",
    HEADER + 'a,"b,S\n' + "c,d,N\n": "Line 2: a name runs over two lines",
    "south,north,score\na,b,1": "Line 1 has 0 columns for `result`",
    json_lines() + '{"ruleset": "awale", "moves": ["a"]}': "Line 7: .*'a' is illegal",
    json_lines() + '{"ruleset": awale}\n' + json_lines(): "Line 7, column 13 is not valid JSON",
    json_lines() + '{"ruleset": "awale", "moves": []}': "Line 7: .* does not name both",
    write_ogn(records()[0]) + '[South "a"]\n\n1. a': "Line 1[0-9], move 1 .* illegal",
    "a,b,S\n": "games0: ",
    "": "holds no game",
    HEADER + "a,b,*": "no game to rate",
}


@pytest.mark.parametrize(("content", "message"), BAD.items(), ids=list(BAD.values()))
def test_a_bad_row_is_named_by_its_line(rate, content, message):
    with pytest.raises(CommandError, match=message):
        rate(content)


@pytest.mark.parametrize("text", [HEADER + "a,b,S\n" * 999_999, json_lines() * 3000], ids=len)
def test_results_come_long_before_the_file_has_been_read(text):
    file = io.BufferedReader(io.BytesIO(text.encode()))
    results = game_files.read_results(file, None, print)
    assert next(results).winner == "S"
    assert file.tell() < len(text) / 2
