from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from aloka_tournaments.events.ceremony import running_order
from aloka_tournaments.jobs.sweep import sweep
from aloka_tournaments.models import Analysis, Ceremony
from tests.support.analyses import answer
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.ceremony import present, press, press_key

pytestmark = pytest.mark.slow

HALL = {"width": 1920, "height": 1080}


@pytest.fixture
def final(cast):
    bots = [cast.version(f"Wakayima the cunning hare of Buganda {n}") for n in (1, 2)]
    cup = cast.play(cast.tournament(bots, format="single-elimination", hidden=True))
    sweep()
    answer(cast, Analysis.objects.get())
    return cup


def test_one_key_leads_the_hall_and_a_phone_at_home_to_the_podium(cast, visit, final):
    options = {"reduced_motion": "reduce"}
    hall = visit(final, "projector/", user=cast.organiser, viewport=HALL, **options)
    home = visit(final, viewport=PHONE, locale="fr", **options)

    hall.keyboard.press("Space")
    hall.keyboard.press("Space")
    expect(home.locator("#bracket .is-next")).to_be_visible()
    expect(hall.locator("#to-watch svg")).to_be_in_viewport(ratio=1)
    assert Ceremony.objects.get().presses == 1

    assert press_key(hall, "PageDown") == "game"
    expect(home.locator("#scene .balance")).to_contain_text("50")
    expect(hall.locator("#scene .caption")).to_be_in_viewport(ratio=1)
    assert_fits(home)
    assert_accessible(home)

    assert press_key(hall, "ArrowRight") == "result"
    assert press_key(hall, "PageUp") == "game"
    hall.reload()
    assert present(hall) == ["result", "podium"]
    winner = "Wakayima the cunning hare of Buganda 1"
    for page in (hall, home):
        expect(page.locator(".winners .name").first).to_have_text(winner)
        assert_fits(page)
    assert_accessible(hall)


def test_a_late_viewer_joins_the_game_where_the_hall_is_and_sees_nothing_to_come(
    cast, visit, final
):
    moves = len(running_order.deciding_game(final.matches.get().pk).moves.split())
    press(final, 2)
    Ceremony.objects.update(shown_at=F("shown_at") - timedelta(seconds=15))
    late = visit(final, "projector/", user=cast.organiser, viewport=PHONE)

    shown, points = late.wait_for_function(
        """() => {
            const shown = Number(document.querySelector(".table-top").dataset.shows);
            const { points } = document.querySelector(".chances-so-far polyline");
            return shown > 0 && [shown, points.length];
        }"""
    ).json_value()

    assert 3 < shown < moves
    assert points == shown + 1
    expect(late.locator("#scene .standing")).to_be_hidden()
    late.locator("#next-step").click()
    expect(late.locator(".duel .won")).to_be_visible()


def test_the_projectors_board_moves_on_by_itself_and_gives_way_to_the_ceremony(cast, visit):
    opening = ["A", "a", "B", "b", "C", "c", "D", "d", "E", "e"]
    cup = cast.tournament(4, format="single-elimination", hidden=True)
    press(cast.play(cup, moves=opening), 3)
    Ceremony.objects.update(shown_at=F("shown_at") - timedelta(hours=2))
    hall = visit(cup, "projector/", viewport=HALL, reduced_motion="reduce")
    hall.clock.install()
    board = hall.locator("#featured .showcase")
    first = board.get_attribute("data-game")

    while board.get_attribute("data-game") == first:
        hall.clock.run_for(2000)

    expect(hall.locator("#featured .commentary")).to_be_in_viewport(ratio=1)
    press(cup, 2)
    expect(hall.locator("#scene .board")).to_be_visible()
    expect(hall.locator(".board")).to_have_count(1)
