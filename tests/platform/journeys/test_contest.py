"""A contest of 32, from its announcement to a disqualification that is taken back."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.cast import PASSWORD
from tests.support.ceremony import present, press_key
from tests.support.servers import wait_for
from tests.support.site import Site

ENTRANTS = 32

# Each seed gives a bot of its own, which answers at once.
BOT = """\
import random, sys
chance = random.Random({seed})
for line in sys.stdin:
    word, *rest = line.split()
    if word == "game":
        print("ready", flush=True)
    elif word == "turn":
        print(chance.choice(rest[2:]), flush=True)
"""

MAKE_ACCOUNTS = f"""
import json
from aloka.accounts.api_tokens import issue_token
from aloka.accounts.models import User
User.objects.create_user("judge", password={PASSWORD!r}, is_organiser=True)
authors = [User.objects.create(username=f"author{{n}}") for n in range(1, {ENTRANTS})]
print(json.dumps([issue_token(author, "test") for author in authors]))
"""


@pytest.fixture
def hall(tmp_path, sandbox):
    """A site of its own, since 32 bots would crowd the shared one's ratings."""
    with Site(tmp_path / "site") as site:
        yield site


def create(page, name, format):
    """On the form of a new tournament. Returns its id."""
    page.locator("[name=name]").fill(name)
    page.locator(f"[name=format][value={format}]").check()
    page.get_by_role("button", name="Create the tournament").click()
    expect(page.locator("h1")).to_have_text(name)
    return int(page.url.split("/")[-2])


def announce(site, judge):
    judge.goto(f"{site.url}/account/login/?next=/tournaments/new/")
    judge.locator("[name=login]").fill("judge")
    judge.locator("[name=password]").fill(PASSWORD)
    judge.get_by_role("button", name="Log in").click()
    judge.locator("[name=format][value=round-robin]").check()
    judge.locator("[name=groups]").fill("8")
    judge.get_by_label("Anyone may enter").check()
    groups = create(judge, "National Cup", "round-robin")

    judge.get_by_role("link", name="Add a next stage").click()
    judge.locator("[name=advance]").fill("8")
    judge.locator("[name=hidden]").check()
    judge.locator("[name=starts_after_previous]").check()
    return groups, create(judge, "The Final", "single-elimination")


def enter_on_the_pages(site, author, groups, source):
    author.goto(f"{site.url}/account/signup/?next=/tournaments/{groups}/")
    author.get_by_label("Username").fill("nakato")
    author.get_by_label("Password").fill(PASSWORD)
    author.get_by_role("button", name="Sign up").click()
    author.locator("#entry").get_by_role("link", name="Upload a bot").click()
    author.locator("[name=file]").set_input_files(source)
    author.get_by_role("button", name="Upload").click()
    expect(author.locator("#tournament-entry")).to_contain_text("is entered in National Cup")


def decide(judge, verb, bot, reason):
    """From the first stage's page, for both stages."""
    judge.get_by_role("link", name="Moderation").click()
    assert_accessible(judge)
    judge.get_by_role("link", name=f"{verb} {bot}", exact=True).click()
    expect(judge.locator("#moves .decided")).to_contain_text(bot)
    expect(judge.locator("#later-stages")).to_contain_text("It keeps its entrants")
    assert_accessible(judge)
    judge.get_by_label(f"{verb} it in The Final too").check()
    judge.get_by_label("Reason").fill(reason)
    judge.get_by_role("button", name=verb).click()
    expect(judge.locator(".notice.success")).to_contain_text(bot)


@pytest.mark.slow
def test_open_entry_groups_a_hidden_final_its_ceremony_and_a_disqualification_undone(
    hall, new_page, tmp_path
):
    site, judge, viewer = hall, new_page(), new_page(viewport=PHONE)
    tokens = json.loads(site.python(MAKE_ACCOUNTS).communicate()[0])
    judge.on("dialog", lambda dialog: dialog.accept())
    groups, final = announce(site, judge)

    for seed, token in enumerate(tokens, 1):
        file = {"file": ("bot.py", BOT.format(seed=seed))}
        form = {"bot": f"Bot {seed:02}", "ruleset": "awale"}
        version = site.post("versions", token, data=form, files=file)
        site.post(f"tournaments/{groups}/entries", token, json={"bot_id": version["bot_id"]})
    (source := tmp_path / "tortoise.py").write_text(BOT.format(seed=0))
    enter_on_the_pages(site, viewer, groups, source)
    judge.goto(f"{site.url}/tournaments/{groups}/")
    judge.locator("#start").click()

    qualified = site.finished({"id": groups})
    assert (len(qualified["standings"]), qualified["matches_played"]) == (ENTRANTS, 8 * 6)

    def final_as_played():
        seen = site.get(f"tournaments/{final}", site.organiser_token)
        return seen["status"] == "finished" and seen["standings"]

    played = wait_for(final_as_played, "the hidden final", 240)
    group_winners = {line["bot"] for line in qualified["standings"][:8]}
    assert {line["bot"] for line in played} == group_winners
    public = site.get(f"tournaments/{final}")
    assert (public["status"], public["games_played"]) == ("running", 0)
    assert site.get("games", tournament=final)["items"] == []

    viewer.goto(f"{site.url}/tournaments/{final}/")
    judge.goto(f"{site.url}/tournaments/{final}/projector/")
    assert press_key(judge) == "bracket"
    expect(viewer.locator("#scene")).to_have_attribute("data-scene", "bracket")
    scenes = present(judge)
    assert (scenes.count("game"), scenes.count("result")) == (7, 7)
    ranking = [line["bot"] for line in played]
    for screen in (judge, viewer):
        expect(screen.locator("#scene .winners .name")).to_have_text(ranking[:3])

    def podium():
        viewer.goto(f"{site.url}/contests/{groups}/")
        return viewer.locator(".winners .name").all_inner_texts()

    assert podium() == ranking[:3]
    judge.goto(f"{site.url}/tournaments/{groups}/")
    decide(judge, "Disqualify", ranking[0], "It copies the champion")
    assert podium() == ranking[1:4]
    assert site.get(f"tournaments/{groups}")["standings"][-1]["bot"] == ranking[0]

    decide(judge, "Reinstate", ranking[0], "The code was its own")
    assert podium() == ranking[:3]
    assert site.get(f"tournaments/{groups}")["standings"] == qualified["standings"]
    assert site.get(f"tournaments/{final}")["standings"] == played

    viewer.goto(f"{site.url}/tournaments/{final}/")
    viewer.get_by_role("link", name="Public log").click()
    reasons = viewer.locator("#log .user-text")
    expect(reasons).to_have_text(["The code was its own", "It copies the champion"])
    assert_accessible(viewer)
    assert_fits(viewer)
