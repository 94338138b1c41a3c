"""What an entrant sees of a contest on a small screen, in French, whose words are the longest."""

import pytest
from playwright.sync_api import expect

from aloka_tournaments.jobs.sweep import sweep
from aloka_tournaments.models import Analysis
from tests.support.analyses import answer
from tests.support.browser import PHONE, assert_fits
from tests.support.ceremony import press
from tests.support.event_pages import act
from tests.support.people import client_of

pytestmark = pytest.mark.slow


@pytest.fixture
def on_phone(cast, visit):
    return lambda thing: visit(thing, user=cast.owner, viewport=PHONE, locale="fr")


def width_of(page, selector):
    return page.locator(selector).bounding_box()["width"]


def test_the_agreement_to_share_a_source_has_a_line_of_its_own(cast, on_phone):
    cast.version()
    page = on_phone(cast.tournament([], start=False, admission="public", requires_sources=True))
    assert width_of(page, "#enter .share-source") == width_of(page, "#enter")


def test_the_buttons_leave_room_for_the_name_upright_and_sideways(cast, on_phone):
    cup = cast.tournament([cast.version("Hare"), cast.version("Ant")], name="Coupe de Dakar")
    act(
        client_of(cast.organiser),
        cup,
        f"entrants/{cup.entries.first().pk}/disqualify/",
        reason="A copy",
    )
    page = on_phone(cup)
    expect(page.get_by_role("link", name="Journal public")).to_be_visible()
    assert width_of(page, ".page-head h1") > PHONE["width"] / 2

    page.set_viewport_size({"width": PHONE["height"], "height": PHONE["width"]})
    assert width_of(page, ".page-head h1") > PHONE["width"] / 2
    assert_fits(page)


def test_a_finalist_sees_the_board_and_the_chances_without_scrolling(cast, on_phone):
    bots = [cast.version("Hare"), cast.version("Ant")]
    options = {"name": "Coupe de Dakar : finale", "format": "single-elimination", "hidden": True}
    cup = cast.play(cast.tournament(bots, **options))
    sweep()
    answer(cast, Analysis.objects.get())
    press(cup)
    page = on_phone(cup)
    expect(page.locator("#own-entries")).to_be_visible()

    press(cup)
    for part in (".board", ".balance"):
        expect(page.locator(f"#scene {part}")).to_be_in_viewport(ratio=1)
