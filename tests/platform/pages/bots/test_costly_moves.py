import subprocess
import sys
from dataclasses import replace

import pytest

from aloka_tournaments.matches.challenges import challenge
from aloka_tournaments.models import Analysis, Game, GameLog
from tests.support.bots import play, prepare, python_bot
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.event_pages import act, read
from tests.support.people import client_of
from tests.support.reviews import analyse, deliver, made_up

# Each plays its first legal move, and so loses to `house:greedy`.
CODINGAME_BOT = """
import sys
for line in sys.stdin:
    pits = [int(count) for count in line.split()]
    print(next(n for n in range(6) if pits[n] > (0 if any(pits[6:]) else 5 - n)), flush=True)
"""
UCI_BOT = """
import sys
from aloka_engines import get_ruleset
assert input() == "uci"
print("uciok", flush=True)
for line in sys.stdin:
    word, *rest = line.split()
    if word == "isready":
        print("readyok", flush=True)
    elif word == "position":
        state = get_ruleset("abapa").start()
        for move in "".join(rest[2:]):
            state = state.play(move)
    elif word == "go":
        print("bestmove", state.moves[0], flush=True)
"""


def lose_twice(cast, ruleset="awale", dialect="aloka", source=None):
    """Real games of `owner`'s bot, one from each seat."""
    mine = cast.version("mine", ruleset=ruleset, dialect=dialect)
    rival = cast.version("rival", ruleset=ruleset, owner=cast.other)
    contestant = prepare(source or python_bot(), ruleset, dialect=dialect)
    pair = play(contestant, "house:greedy", ruleset, time="2s", seed=1)
    cast.store(challenge(cast.owner.pk, mine, rival, 2), pair)
    assert [(game.first_points, game.record.reason) for game in pair] == [(0, "rules")] * 2
    return mine.bot, list(Game.objects.order_by("pk"))


def losers_moves(game):
    """Their numbers, after the opening."""
    before = enumerate(game.record().states()[:-1], 1)
    return [n for n, at in before if at.to_move != game.result and at.ply >= game.opening_plies]


@pytest.mark.parametrize(
    ("ruleset", "dialect", "source"),
    [
        ("omweso", "aloka", python_bot()),
        ("abapa", "uci", UCI_BOT),
        ("abapa-cg", "codingame", CODINGAME_BOT),
    ],
    ids=["aloka", "uci", "codingame"],
)
def test_the_input_makes_a_new_process_play_that_move_last(cast, sandbox, ruleset, dialect, source):
    bot, games = lose_twice(cast, ruleset, dialect, source)
    owner, numbers = client_of(cast.owner), [losers_moves(game)[-2] for game in games]
    for game, number in zip(games, numbers, strict=True):
        analyse(cast, game, made_up(game.record(), {number: ["B"]}))

    rows = read(owner, bot).one("#costly-moves").all("li")

    for row, game, number in zip(rows[::-1], games, numbers, strict=True):
        replay, download = (link.attributes["href"] for link in row.all("a"))
        assert replay == f"/games/{game.pk}/?move={number}"
        sent, state = owner.get(download).text, game.record().states()[number - 1]
        assert row.one("pre").children == [sent]
        own_first = state.pits[6:] + state.pits[:6] if state.to_move == "N" else state.pits
        move = game.moves.split()[number - 1]
        request, answer = {
            "aloka": (f"turn {state.position} 2000 {' '.join(state.moves)}\n", move),
            "uci": ("".join(game.moves.split()[: number - 1]) + "\ngo movetime 1900\n", move),
            "codingame": (" ".join(map(str, own_first)) + "\n", str("abcdef".find(move.lower()))),
        }[dialect]
        assert sent.endswith(request)
        answers = subprocess.check_output([sys.executable, "-c", source], input=sent, text=True)
        assert answers.split()[-1] == answer


@pytest.fixture
def losses(cast, settings):
    """Four of `owner`'s bot, the newest first, whose logs are gone. It won two other games."""
    settings.ALOKA_LADDER = False
    rival, mine = cast.version("rival", owner=cast.other), cast.version("mine")
    challenge(cast.owner.pk, mine, rival, 4)
    cast.play()
    lost = list(Game.objects.order_by("-pk"))
    challenge(cast.owner.pk, mine, cast.version("weak", owner=cast.other), 2)
    cast.play()
    GameLog.objects.all().delete()
    return mine.bot, lost


def test_the_five_costliest_of_its_own_moves_are_shown_to_the_owner_alone(cast, client, losses):
    bot, (game, *_) = losses
    own = losers_moves(game)[:6]
    analysis = made_up(game.record(), dict.fromkeys([*own, own[0] + 1], ("F",)))
    moves = list(analysis.moves)
    for percent, number in zip((30, 80, 25, 60, 40, 50, 99), [*own, own[0] + 1], strict=True):
        high, low = (percent / 100, 0) if moves[number - 1].seat == "S" else (0, percent / 100)
        moves[number - 1] = replace(moves[number - 1], best_chance=high, chance=low)
    analyse(cast, game, replace(analysis, moves=tuple(moves)))
    challenge(cast.owner.pk, game.match.first, game.match.second, 10)
    cast.play()

    card = read(client_of(cast.owner), bot).one("#costly-moves")

    assert card.texts("a") == [f"Move {own[index]} against rival" for index in (1, 3, 5, 4, 0)]
    assert card.all("li")[0].texts("code") == [moves[own[1] - 1].move, "F"]
    assert "analysed: 1 of 1" in card.text and "no longer kept" in card.text
    assert card.texts("button") == ["Analyse 10 new losses"]
    for reader in (client, client_of(cast.other), client_of(cast.organiser)):
        assert read(reader, bot).all("#costly-moves") == []


def test_the_newest_losses_are_analysed_as_far_as_the_limit_allows(cast, losses, settings):
    (bot, games), owner = losses, client_of(cast.owner)
    settings.ALOKA_MAX_ANALYSES_PER_HOUR = 3
    assert read(owner, bot).one("#costly-moves").texts("button") == ["Analyse 4 new losses"]

    page = act(owner, bot, "analyse/")

    assert "limit of 3 analysed games an hour" in page.text
    assert [row.game for row in Analysis.objects.order_by("pk")] == games[:3]
    card = page.one("#costly-moves")
    assert card.texts("button") == ["Analyse 1 new loss"]
    assert owner.get(card.attributes["hx-get"]).status_code == 204


def test_a_forfeit_is_not_analysed(cast, settings):
    settings.ALOKA_LADDER = False
    rival, mine = cast.version(owner=cast.other), cast.version()
    challenge(cast.owner.pk, mine, rival, 2)
    cast.play(reason="crash")

    card = act(client_of(cast.owner), mine.bot, "analyse/").one("#costly-moves")

    assert "When your bot loses a game on the board" in card.text
    assert not Analysis.objects.exists()


@pytest.mark.parametrize("move", ["0", "2", "9999", "-1", "x"])
def test_only_a_move_that_the_bot_chose_has_an_input(cast, move):
    cast.play(cast.tournament(2))

    path = f"/games/{Game.objects.earliest('pk').pk}/input-S.txt?move={move}"
    answer = client_of(cast.owner).get(path)

    assert (answer.status_code, "did not choose that move" in answer.text) == (404, True)


@pytest.mark.slow
def test_an_owner_asks_waits_and_downloads_on_a_phone(cast, sandbox, live_server, new_page):
    bot, (older, newer) = lose_twice(cast)
    analyse(cast, older, made_up(older.record()))
    page = new_page(base_url=live_server.url, viewport=PHONE)
    session = client_of(cast.owner).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(bot.get_absolute_url())

    page.get_by_role("button", name="Analyse 1 new loss").click()
    page.get_by_text("The champion is at work").wait_for()
    deliver(cast, made_up(newer.record(), {losers_moves(newer)[9]: ["B"]}))
    page.get_by_text("Reproduce it").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()

    command = page.locator("#costly-moves details code").inner_text()
    assert command == f"python bot.py < {download.value.suggested_filename}"
    assert_fits(page)
    assert_accessible(page)
