"""The commands run in this process, and their requests go straight to the site's real views."""

import json
from types import SimpleNamespace

import pytest
import requests
from typer.testing import CliRunner

from aloka.accounts.api_tokens import issue_token
from aloka.cli import build_app
from aloka.cli.author import games
from aloka.cli.author.api_client import Login
from aloka.cli.author.record_files import read_games
from aloka.cli.author.site_names import find_version
from aloka.cli.errors import CommandError
from aloka_tournaments.bots import house, managing
from aloka_tournaments.models import Game
from tests.support.bots import python_bot

APP = build_app()


@pytest.fixture
def wire(cast, client, tmp_path, monkeypatch):
    """`wire.alter` may change each answer, or raise."""
    wire = SimpleNamespace(alter=lambda path, answer: answer, paths=[])

    def send(_session, request, **_options):
        wire.paths.append(request.path_url)
        answer = client.get(request.path_url, HTTP_AUTHORIZATION=request.headers["Authorization"])
        response = requests.Response()
        response.status_code = answer.status_code
        response._content = json.dumps(wire.alter(request.path_url, answer.json())).encode()
        return response

    monkeypatch.setattr(requests.Session, "send", send)
    monkeypatch.setattr(games, "_PAGE_SIZE", 3)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    Login("http://testserver", issue_token(cast.owner, "test")).save()
    return wire


@pytest.fixture
def field(cast):
    """The older version wins, so `Mine` loses to the rival and beats the owner's second bot."""
    field = [cast.version("../../rival", owner=cast.other), cast.version("Mine"), cast.version()]
    cast.play(cast.tournament(field, games_per_match=4))
    return field


def run(*arguments):
    result = CliRunner().invoke(APP, ["games", *arguments, "out"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def saved_ids(tmp_path):
    path = tmp_path / "out" / "games.jsonl"
    ids = [json.loads(line)["id"] for line in path.read_bytes().splitlines()]
    assert len(read_games(path, None, None)) == len(ids)
    return ids


def all_ids():
    return list(Game.objects.order_by("pk").values_list("pk", flat=True))


def test_losses_come_with_ones_own_logs_only_even_for_an_organiser(cast, wire, field, tmp_path):
    cast.owner.is_organiser = True
    cast.owner.save()
    assert "Games that fit: 4. New: 4." in run("--bot", "mine", "--outcome", "Lost", "--logs")

    lost = [
        game for game in Game.objects.order_by("pk") if {game.south, game.north} == {*field[:2]}
    ]
    assert saved_ids(tmp_path) == [game.pk for game in lost]
    expected = {"games.jsonl"}
    for number, game in enumerate(lost, 1):
        seat = "South" if game.south == field[1] else "North"
        stem = f"{number:04}-game-{game.pk}-{seat.lower()}"
        assert (tmp_path / "out" / f"{stem}.log").read_text() == f"What {seat} muttered."
        expected |= {f"{stem}.log", f"{stem}.input"}
    assert {path.name for path in (tmp_path / "out").iterdir()} == expected


def test_running_again_adds_only_what_is_missing(wire, field, tmp_path):
    run("--limit", "5")
    ids = all_ids()
    assert saved_ids(tmp_path) == ids[-5:]

    managing.edit_bot(field[1].bot, name="Renamed")
    assert "Games that fit: 12. New: 7." in run("--logs")
    assert saved_ids(tmp_path) == ids[-5:] + ids[:-5]
    wire.paths.clear()
    assert "New: 0." in run("--logs")
    assert not [path for path in wire.paths if path.endswith("/logs")]


@pytest.mark.parametrize("cut", [1, 30])
def test_a_download_that_was_cut_off_goes_on(wire, field, tmp_path, cut):
    def fail_midway(path, answer):
        if path.endswith(f"games/{all_ids()[4]}/logs"):
            raise requests.ConnectionError
        return answer

    wire.alter, whole = fail_midway, wire.alter
    with pytest.raises(CommandError, match="same command fetches what is missing"):
        run("--logs")
    path = tmp_path / "out" / "games.jsonl"
    path.write_bytes(path.read_bytes()[:-cut])

    wire.alter = whole
    assert "Games with logs: 12." in run("--logs")
    assert saved_ids(tmp_path) == all_ids()


def test_a_folder_with_other_records_is_left_alone(wire, field, tmp_path):
    path = tmp_path / "out" / "games.jsonl"
    path.parent.mkdir()
    path.write_text('{"ruleset": "awale", "moves": []}')
    with pytest.raises(CommandError, match=r"Line 1 of .* is not a game that `aloka games` wrote"):
        run()
    assert path.read_text() == '{"ruleset": "awale", "moves": []}'


@pytest.mark.parametrize("field_name", ["id", "seat"])
def test_no_text_from_the_site_becomes_a_path(wire, field, tmp_path, field_name):
    def alter(path, answer):
        for item in answer.get("items", []) if "/games" in path else []:
            item[field_name] = "/../../escaped"
        return answer

    wire.alter = alter
    if field_name == "id":
        with pytest.raises(CommandError, match="does not list games like an Aloka site"):
            run("--logs")
    else:
        assert "Games with logs: 0." in run("--logs")
    assert not list(tmp_path.parent.glob("escaped*")) + list(tmp_path.rglob("*escaped*"))


def test_bad_options_get_a_sentence_and_make_no_folder(wire, field, tmp_path):
    for arguments, words in [
        (["--outcome", "beaten"], "no outcome “beaten”. Choose from won, drawn, lost"),
        (["--bot", "nobody"], "has no bot “nobody”"),
        (["--bot", "Mine", "--version", "7"], "Mine has no version 7"),
        (["--bot", "Mine", "--version", "x"], "“x” is not a version"),
        (["--bot", "Mine@1", "--version", "1"], "Give the version once"),
        (["--version", "1"], "--version needs --bot"),
        (["--ruleset", "mweso"], "You have no bot that plays mweso"),
    ]:
        with pytest.raises(CommandError, match=words):
            run(*arguments)
    assert run("--bot", "Mine", "--version", "v1", "--outcome", "drawn") == "No game fits.\n"
    assert not (tmp_path / "out").exists()


def test_a_version_is_found_by_the_name_that_a_person_types(cast, wire):
    first, second = cast.version("Kɔkɔ"), cast.version("Kɔkɔ")
    managing.activate(first)
    theirs, odd = cast.version("Kɔkɔ", owner=cast.other), cast.version("a/b v2", owner=cast.other)
    level = house.house_version("level-3", "awale")
    account = Login.load()

    for typed, version in {
        " kɔkɔ ": first,
        "Kɔkɔ@2": second,
        "Kɔkɔ v2": second,
        "Kɔkɔ@latest": second,
        "Other/Kɔkɔ": theirs,
        "a/b v2": odd,
        "other/a/b v2@1": odd,
        "house:level-3": level,
        "House:Level 3": level,
        str(second.pk): second,
    }.items():
        assert find_version(account, typed)["id"] == version.pk, typed
    assert find_version(account, "Kɔkɔ", newest=True)["id"] == second.pk

    cast.version("Kɔkɔ", ready=False)
    with pytest.raises(CommandError, match="newest version of Kɔkɔ failed"):
        find_version(account, "Kɔkɔ", newest=True)

    mweso = cast.version("Kɔkɔ", ruleset="mweso")
    cast.version("a/b v2", owner=cast.user("third"))
    assert find_version(account, "Kɔkɔ", "mweso")["id"] == mweso.pk
    with pytest.raises(CommandError, match="Choose with --ruleset"):
        find_version(account, "Kɔkɔ")
    with pytest.raises(CommandError, match="could be other/a/b v2 or third/a/b v2"):
        find_version(account, "a/b v2")


def test_a_site_that_would_ignore_the_new_fields_is_sent_nothing(wire, monkeypatch):
    def as_1_0(self, method, route, **_arguments):
        assert (method, route) == ("GET", "games")
        return {"items": [], "count": 0}

    monkeypatch.setattr(Login, "call", as_1_0)
    for command in (["games", "out"], ["submit", "house:random", "--candidate"]):
        assert "runs an older Aloka" in str(CliRunner().invoke(APP, command).exception)


@pytest.mark.slow
def test_submit_a_candidate_and_download_its_games_from_a_real_site(author, site):
    author.run("login", site.url, "--token", site.token("improver"))
    bot = author.write("Tortoise.py", python_bot())
    author.run("submit", bot)
    assert "ready as a candidate" in author.run("submit", bot, "--candidate", "--note", "Again")
    [listed] = site.get("bots", owner="improver")["items"]
    new, old = site.get(f"bots/{listed['id']}/versions")["items"]
    assert (new["note"], new["candidate"], listed["active_version"]) == ("Again", True, old["id"])

    site.finished(site.start_tournament([new["id"], site.house_version("greedy")]))
    assert "Games with logs: 2." in author.run("games", "--bot", "Tortoise@2", "--logs", "out")
    assert "house:greedy" in author.run("replay", "out/games.jsonl", "--game", "2")


@pytest.mark.slow
def test_a_team_submits_to_its_club_and_gets_private_games_from_a_real_site(author, site):
    tokens = {name: site.token(name) for name in ("ant-maker", "ant-mate")}
    club = site.post("clubs", json={"name": "Course"})["id"]
    for name in tokens:
        site.post(f"clubs/{club}/members", json={"user": name, "team": "Ants"})
    bot = author.write("Ant.py", python_bot())
    author.run("login", site.url, "--token", tokens["ant-maker"])
    author.run("submit", bot, "--club", str(club))

    author.run("login", site.url, "--token", tokens["ant-mate"])
    assert "Ant version 2 is ready" in author.run("submit", bot)
    author.run("challenge", "Ant", "house:random", "--games", "2")
    assert "Games with logs: 2." in author.run("games", "--bot", "Ant", "--logs", "out")

    [listed] = site.get("bots", token=tokens["ant-mate"], name="Ant")["items"]
    assert (listed["owner"], listed["club"]) == ("ant-maker", club)
    assert site.get("bots", token=site.token("outsider"), name="Ant")["count"] == 0
