import re
from datetime import UTC, datetime

import pytest
from django.core.cache import caches
from playwright.sync_api import expect

from aloka.pages.tournaments.organising import forms
from aloka_tournaments.bots.house import house_version
from aloka_tournaments.events import starting
from aloka_tournaments.matches import results
from aloka_tournaments.models import Tournament
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.cast import always_draw
from tests.support.event_pages import url
from tests.support.replays import publish, wait_for_move
from tests.support.site import Site

pytestmark = pytest.mark.slow


def test_pointing_at_a_bot_lights_its_path_through_updates(cast, visit):
    tournament = cast.play(cast.tournament(8, format="single-elimination"), matches=4)
    page = visit(tournament)
    lit = page.locator("#bracket .is-lit .name")

    page.locator("#main-1-0 .line").first.hover()
    expect(lit).to_have_text(["bot-1"] * 2)
    cast.play(tournament, matches=1)
    expect(lit).to_have_text(["bot-1"] * 3)

    page.locator("#main-1-1 .line").last.hover()
    expect(lit).to_have_text(["bot-5"])


NOTES_OVER_TEXT = """() => {
  const inks = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    // A long name is cut off at the end of its element.
    const end = element.getBoundingClientRect().right;
    return [...range.getClientRects()]
      .map(({ left, right, top, bottom }) => ({ left, right: Math.min(right, end), top, bottom }));
  };
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const texts = [...document.querySelectorAll("#bracket :is(.name, .line b, .line i, h3)")];
  return [...document.querySelectorAll("#bracket .note")].flatMap((note) => texts
    .filter((text) => inks(text).some((ink) => overlap(ink, note.getBoundingClientRect())))
    .map((text) => `${note.textContent} covers ${text.textContent}`));
}"""


@pytest.mark.parametrize(
    ("path", "options"),
    [("", {}), ("", {"viewport": PHONE, "locale": "fr"}), ("projector/", {"locale": "fr"})],
)
def test_the_higher_seeds_note_is_on_the_winner_and_no_note_covers_text(cast, visit, path, options):
    bots = [cast.version(f"Wakayima the cunning hare of Buganda {n}") for n in range(8)]
    cup = cast.play(
        cast.tournament(bots, format="double-elimination"), matches=3, judge=always_draw
    )
    cup.matches.filter(state="queued").update(state="stalled")
    page = visit(cup, path, **options)

    assert page.evaluate(NOTES_OVER_TEXT) == []
    expect(page.locator("#bracket .line.won .note")).to_have_count(3)
    expect(page.locator("#bracket .finished .note")).to_have_count(3)
    assert_fits(page)


def test_a_phone_shows_one_round_and_finds_a_bot(cast, visit):
    tournament = cast.play(cast.tournament(8, format="double-elimination"), matches=4)
    page = visit(tournament, viewport=PHONE, color_scheme="dark")
    shown = page.locator(".column:visible")
    expect(shown).to_have_id("round-main-2")
    assert_fits(page)
    assert_accessible(page)

    page.get_by_label("Previous round").click()
    page.get_by_label("Find a bot").fill("BOT-8")
    cast.play(tournament, matches=1)
    expect(page.locator("#summary")).to_contain_text("Matches: 5 of")
    expect(shown).to_have_id("round-main-1")

    page.keyboard.press("Enter")
    expect(shown).to_have_id("round-lower-1")
    expect(page.get_by_label("Round", exact=True)).to_have_value("round-lower-1")
    expect(shown.locator(".is-lit")).to_be_in_viewport()


def test_a_phone_opens_on_the_leaders_and_a_game_that_outlives_updates(cast, visit):
    swiss = cast.play(cast.tournament(24, format="swiss"), matches=12)
    match = swiss.matches.filter(state="queued").earliest("pk")
    claim = cast.claim(match)
    publish(match, 1, ["A"])
    page = visit(swiss, viewport=PHONE)
    wait_for_move(page, 1)
    expect(page.locator("#leaders .name").first).to_be_in_viewport()
    expect(page.locator("#featured .board")).to_be_in_viewport()
    assert page.locator("#standings").bounding_box()["y"] < 2 * PHONE["height"]
    assert_fits(page)
    assert_accessible(page)

    ending = {"moves": ["A", "a"], "reason": "resign"}
    results.store_games(claim, cast.games(claim.job, **ending))
    expect(page.locator("#summary")).to_contain_text("Matches: 13 of")
    wait_for_move(page, 2)
    expect(page.locator("#featured .standing")).to_contain_text("wins")
    expect(page.get_by_role("link", name="Open this replay")).to_be_visible()
    caches["shared"].clear()


def test_focus_follows_a_row_that_climbs_and_a_chosen_round_stays(cast, visit):
    tournament = cast.play(cast.tournament(4), matches=2)
    page = visit(tournament, viewport={"width": 1280, "height": 500})
    page.get_by_role("navigation", name="Rounds").get_by_text("1").click()
    expect(page.locator("#round h2")).to_have_text("Round 1")
    last = page.locator("#standings .name").get_by_text("bot-4")
    last.focus()
    scrolled = page.evaluate("scrollY")

    cast.play(tournament, judge=lambda south, north: "S" if south.pk > north.pk else "N")

    expect(page.locator("#board")).to_have_attribute("data-status", "finished")
    expect(page.locator("#standings .name").last).not_to_have_text("bot-4")
    expect(last).to_be_focused()
    assert page.evaluate("scrollY") == scrolled > 0
    expect(page.locator("#round h2")).to_have_text("Round 1")
    assert_accessible(page)


def test_polling_outlasts_a_broken_connection(cast, visit, console_errors):
    tournament = cast.tournament(2)
    page = visit(tournament)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()

    cast.play(tournament)
    page.context.set_offline(False)

    expect(page.locator(".podium")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
    console_errors[:] = [error for error in console_errors if "DISCONNECTED" not in error]


def test_the_projector_fills_the_screen_and_follows_the_start(cast, visit):
    tournament = cast.tournament(16, format="double-elimination", admission="code", start=False)
    page = visit(
        tournament, "projector/", user=cast.organiser, viewport={"width": 1280, "height": 720}
    )
    expect(page.get_by_text(tournament.join_code)).to_be_visible()

    starting.start(tournament)

    for box in ("#main-1-7", "#final-8-0", "#lower-1-3"):
        expect(page.locator(box)).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_text(tournament.join_code)).to_be_hidden()
    assert_accessible(page)


def test_the_form_keeps_to_the_organisers_zone_and_ruleset(cast, visit):
    cast.version("Awale bot")
    cast.version("Mweso bot", ruleset="mweso")
    cast.version("Other", ruleset="mweso")
    page = visit("/tournaments/new/", user=cast.organiser, timezone_id="America/Toronto")
    page.get_by_label("Name").fill("Evening")
    page.get_by_label("Ruleset").select_option("mweso")
    expect(page.locator(".candidates strong")).to_have_text(["Mweso bot", "Other"])
    page.get_by_label("Filter by bot or owner").fill("mweso")
    page.get_by_role("button", name="Tick all", exact=True).click()
    page.get_by_label("Anyone may enter").check()
    page.get_by_label("Deadline", exact=True).fill("2036-07-01T18:00")
    assert_accessible(page)
    page.get_by_role("button", name="Create the tournament").click()

    expect(page.locator("#entrants strong")).to_have_text(["Mweso bot"])
    expect(page.locator("#summary time")).to_have_text("1 Jul 2036, 18:00")
    assert Tournament.objects.get().deadline == datetime(2036, 7, 1, 22, tzinfo=UTC)
    page.get_by_role("link", name="Edit", exact=True).click()
    expect(page.get_by_label("Deadline", exact=True)).to_have_value("2036-07-01T18:00")


def test_ticking_all_skips_the_levels_unless_they_are_filtered_for(cast, visit):
    for name in ("champion", "level-2", "greedy"):
        house_version(name, "awale")
    cast.version("Mine")
    page = visit("/tournaments/new/", user=cast.organiser)
    ticked = page.locator(".candidates label:has(:checked) strong")
    page.get_by_role("button", name="Tick all", exact=True).click()
    expect(ticked).to_have_text(["house:greedy", "Mine"])
    page.get_by_label("Filter by bot or owner").fill("house")
    page.get_by_role("button", name="Tick all", exact=True).click()
    expect(ticked).to_have_text(["house:greedy", "Mine", "house:level-2", "house:champion"])


def test_the_proposed_openings_follow_the_ruleset_until_the_organiser_chooses(
    cast, visit, monkeypatch
):
    monkeypatch.setattr(forms, "FAIRER_WITH_A_BOOK", {"omweso"})
    page = visit("/tournaments/new/", user=cast.organiser)
    ruleset, chosen = page.get_by_label("Ruleset"), page.locator("[name=openings]:checked")
    for name, openings in (("omweso", "book"), ("mweso", "random")):
        ruleset.select_option(name)
        expect(chosen).to_have_value(openings)

    page.get_by_label("The book of balanced openings").check()
    ruleset.select_option("awale")
    expect(chosen).to_have_value("book")


def test_the_other_pages_suit_a_phone_and_a_screen_reader(cast, visit):
    versions = [cast.version("W" * 59 + letter) for letter in "abc"]
    swiss = cast.tournament(versions, name="W" * 100, format="swiss", games_per_match=4)
    results = iter("SNSS")
    cast.play(swiss, matches=1, judge=lambda south, north: next(results))
    coming = cast.tournament(versions[:2], admission="code", start=False)
    cast.version("The organiser's own", owner=cast.organiser)
    paths = ["", "faults/", "entrants/", "find/", f"entrants/{swiss.entries.first().pk}/"]
    page = visit("/tournaments/", user=cast.organiser, viewport=PHONE)

    for path in (
        *(url(swiss, path) for path in paths),
        *(url(coming, path) for path in ("", "entrants/", "edit/")),
        url(swiss.matches.get(pairs_played=2)),
        "/tournaments/",
    ):
        page.goto(path)
        assert_fits(page)
        assert_accessible(page)


@pytest.fixture
def site_without_workers(tmp_path, sandbox):
    site = Site(tmp_path)
    try:
        site.wait_until_up(site.spawn("web", "--port", str(site.port)))
        yield site
    finally:
        site.stop()


def test_a_visitor_sees_real_workers_advance_a_bracket(site_without_workers, new_page):
    site = site_without_workers
    password = site.run("user", "teacher", "--organiser").stdout.split()[-1]
    organiser = new_page(base_url=site.url)
    organiser.goto("/tournaments/new/")
    organiser.locator("[name=login]").fill("teacher")
    organiser.locator("[name=password]").fill(password)
    organiser.keyboard.press("Enter")
    organiser.get_by_label("Name", exact=True).fill("Cup of the house")
    organiser.get_by_label("Single elimination").check()
    organiser.get_by_label("Time control").fill("20ms")
    for name in ("random", "greedy", "search"):
        organiser.locator(".candidates").get_by_label(f"house:{name}").check()
    organiser.get_by_role("button", name="Create the tournament").click()
    expect(organiser.get_by_label("Unrated")).to_be_checked()
    organiser.locator("#far-time").get_by_role("button").click()
    expect(organiser.locator("#estimate")).to_be_visible()

    organiser.get_by_role("button", name="Start").click()
    expect(organiser.locator("#board")).to_have_attribute("data-status", "running")
    visitor = new_page(viewport={"width": 1280, "height": 500})
    visitor.goto(organiser.url)
    semi_final = visitor.locator("#main-1-1 a")
    semi_final.focus()
    scrolled = visitor.evaluate("window.neverReloaded = true; scrollTo(0, 300); scrollY")
    expect(visitor.locator("#main-2-0 .won")).to_have_count(0)

    site.spawn("scheduler")
    site.spawn("worker")

    expect(visitor.locator("#main-2-0 .won .name")).to_have_text(re.compile("house:"))
    expect(visitor.locator(".podium li")).to_have_count(3)
    expect(semi_final).to_be_focused()
    assert visitor.evaluate("[window.neverReloaded, scrollY]") == [True, scrolled] == [True, 300]
    expect(organiser.get_by_role("button", name="Run it again")).to_be_visible()
    assert_accessible(visitor)
    visitor.keyboard.press("Enter")
    expect(visitor.get_by_role("link", name="Game 2")).to_be_visible()
