from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from aloka_tournaments.events import life_cycle, revealing, starting
from aloka_tournaments.events.entrants import disqualifying, entries
from aloka_tournaments.events.front_pages import Time, write_front_page
from aloka_tournaments.events.stages import filling
from aloka_tournaments.models import FrontPage, Tournament
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.event_pages import act, read
from tests.support.people import client_of

CEREMONY = datetime(2999, 3, 1, 15, tzinfo=UTC)


def open_stage(cast, **terms):
    usual = {"name": "Qualifiers", "admission": "public", "deadline": CEREMONY - timedelta(days=7)}
    return cast.tournament(0, start=False, **usual | terms)


def final_after(cast, previous, **terms):
    usual = {"name": "Final", "format": "single-elimination", "advance": 2}
    return cast.tournament(0, start=False, previous_id=previous.pk, **usual | terms)


def front(first):
    return f"/contests/{first.pk}/"


def form(*times, **fields):
    sent = {"times-TOTAL_FORMS": len(times), "times-INITIAL_FORMS": 0, "time_zone": "UTC"}
    for number, line in enumerate(times):
        sent |= {f"times-{number}-{name}": value for name, value in line.items()}
    return sent | fields


def events(client, first):
    calendar = icalendar.Calendar.from_ical(client.get(f"{front(first)}schedule.ics").content)
    return {str(each["uid"]): (str(each["summary"]), each.start) for each in calendar.events}


def notes(user, thing):
    return read(client_of(user), thing).texts(".own-note")


def test_it_shows_what_its_managers_wrote_and_every_stage_leads_to_it(cast, client):
    first = open_stage(cast, requires_sources=True)
    last = final_after(cast, final_after(cast, first, name="Semis"))
    alone = cast.tournament(2, name="Alone")
    texts = {"name": " Cup  2999 ", "rules": "# Play\r\n**fair** <b>x</b>", "prizes": "A goat"}
    ceremony = {"title": "Ceremony", "at": "2999-03-01T18:00"}
    sent = form(ceremony, {}, time_zone="Africa/Kampala", **texts)
    act(client_of(cast.organiser), front(first), "edit/", **sent)

    page = read(client, front(first))
    assert page.one("h1").text == "Cup 2999"
    assert (page.one("#rules").texts("strong"), page.all("b")) == (["fair"], [])
    assert page.one("#schedule").texts("li") == [
        "Entries close for Qualifiers 22 Feb 2999, 15:00 UTC",
        "Ceremony 1 Mar 2999, 15:00 UTC",
    ]
    assert page.one("#stages").texts("h3") == ["Qualifiers", "Semis", "Final"]
    assert page.all("#needs-sources") and page.all("#go-enter") and not page.all("#edit")
    assert client.get(front(last)).url == front(first)
    assert read(client, last).one("#contest").attributes["href"] == front(first)
    assert read(client, alone).all("#contest") == []
    assert read(client, "/tournaments/").texts(".contest-link") == ["Contest: Cup 2999"] * 3


def test_a_calendar_moves_a_time_that_changes_and_keeps_text_as_text(cast, client):
    first = open_stage(cast)
    write_front_page(first, name="Cup", times=[Time("Final", CEREMONY)])
    before = events(client, first)

    title = "Prizes; food, END:VEVENT \\ é"
    line = {"id": first.front_page.times.get().pk, "title": title, "at": "2999-03-02 15:00"}
    act(client_of(cast.organiser), front(first), "edit/", **form(line, name="Cup"))
    Tournament.objects.update(deadline=CEREMONY)

    after = events(client, first)
    assert after.keys() == before.keys()
    assert list(after.values()) == [
        ("Cup – Entries close for Qualifiers", CEREMONY),
        (f"Cup – {title}", CEREMONY + timedelta(days=1)),
    ]


def test_bad_input_is_named_and_nothing_typed_is_lost(cast):
    first, organiser = open_stage(cast), client_of(cast.organiser)
    line = {"title": "Final", "at": "2999-03-01T15:00"}
    for sent, cause in [
        (form(rules="x" * 20_001), "at most 20000 characters, and has 20001"),
        (form({"title": "Final"}), "Fill in both fields"),
        (form(line | {"at": "soon"}), "valid date"),
        (form(line | {"at": "0001-01-01T00:00"}, time_zone="Asia/Tokyo"), "valid date"),
        (form(line | {"title": "A\u202eb"}), "control characters"),
        (form(*[line] * 21), "at most 20"),
    ]:
        page = act(organiser, front(first), "edit/", prizes="A goat", **sent)
        assert cause in page.text and page.one("#id_prizes").text == "A goat"
    assert not FrontPage.objects.exists()


def test_an_entrant_sees_which_version_will_play_and_why_a_newer_one_will_not(cast):
    first = open_stage(cast)
    entries.enter(first, cast.version("Ana", ready=False).bot)
    assert notes(cast.owner, front(first))[0].startswith("It has no working version yet.")

    cast.version("Ana")
    cast.version("Ana", ready=False)
    cast.upload("Ana")
    assert notes(cast.owner, front(first)) == notes(cast.owner, first)
    assert notes(cast.owner, first)[:3] == [
        "v2 works, and will play.",
        "v4 is waiting for its build. It came in time, so it plays if it passes.",
        "v3 failed, so it will not play.",
    ]

    Tournament.objects.update(deadline=timezone.now())
    cast.version("Ana")
    assert notes(cast.owner, first)[:2] == [
        "v2 works, and will play.",
        "v5 will not play: it came after entries closed.",
    ]
    assert notes(cast.other, front(first)) == []


def test_an_executable_is_not_promised_a_place_where_sources_are_required(cast):
    first = open_stage(cast, requires_sources=True)
    first.entries.create(bot=cast.version(language="binary").bot, follows_bot=True)
    assert notes(cast.owner, first)[0] == "v1 has no source code, so it will be left out."


@pytest.mark.parametrize(
    ("keeps_versions", "told"),
    [
        (True, ["v1 works, and will play.", "v2 will not play: this stage keeps the versions"]),
        (False, ["v2 works, and will play.", "The version that is active when entries close"]),
    ],
)
def test_an_entrant_sees_whether_it_has_qualified(cast, keeps_versions, told):
    field = [
        cast.version("Ana"),
        cast.version(owner=cast.organiser),
        cast.version(owner=cast.other),
    ]
    first = cast.tournament(field, name="Groups")
    final = final_after(cast, first, keeps_versions=keeps_versions)
    assert notes(cast.other, final)[0] == "It plays here if it is among the first 2 of Groups."

    cast.play(first)
    filling.refill(final)
    cast.version("Ana")

    assert notes(cast.other, final) == ["It has not qualified for Final."]
    assert notes(cast.other, front(first))[-1] == "It has not qualified for Final."
    assert notes(cast.owner, first)[-1] == "It has qualified for Final."
    for note, beginning in zip(notes(cast.owner, final), told, strict=True):
        assert note.startswith(beginning)


def test_an_entrant_who_may_qualify_is_told_that_a_late_upload_will_not_play(cast):
    first = cast.tournament([cast.version("Ana"), cast.version(owner=cast.other)])
    final = final_after(cast, first, keeps_versions=False, deadline=CEREMONY)
    Tournament.objects.filter(pk=final.pk).update(deadline=timezone.now())
    cast.version("Ana")

    assert notes(cast.owner, final)[1:] == [
        "v1 works, and will play.",
        "v2 will not play: it came after entries closed.",
    ]


def test_a_bot_with_two_versions_in_the_previous_stage_is_told_that_it_keeps_them(cast):
    first = cast.tournament([cast.version("Ana"), cast.version("Ana")])
    final = final_after(cast, first, keeps_versions=False)
    assert notes(cast.owner, final)[1] == "It will keep the version that it has in that stage."


@pytest.mark.parametrize(("size", "made"), [(3, "1 group"), (5, "2 groups"), (6, "3 groups")])
def test_pages_say_when_too_few_entrants_made_fewer_groups(cast, client, size, made):
    first = open_stage(cast, groups=3)
    entries.add_versions(first, [cast.version() for _ in range(size)])
    assert read(client, first.get_absolute_url()).all("#fewer-groups") == []
    starting.start(first)

    told = f"Only {size} entrants started, so there {'is' if size == 3 else 'are'} {made} instead"
    shown = read(client, first.get_absolute_url()).texts("#fewer-groups")
    assert [text[: len(told)] for text in shown] == ([told] if size < 6 else [])
    assert f"{size} entrants · {made}" in client.get(front(first)).text


def test_the_organiser_is_told_that_authors_must_agree_again(cast):
    first = life_cycle.cancel(open_stage(cast, requires_sources=True))
    path = reverse("tournament-again", args=[first.pk])
    answer = client_of(cast.organiser).post(path, follow=True)
    assert "authors must enter their bots again" in answer.text


def test_the_podium_comes_with_the_last_reveal_and_follows_a_disqualification(cast, client):
    first = cast.play(cast.tournament([cast.version(name) for name in "ABCD"]))
    final = cast.play(starting.start(final_after(cast, first, advance=4, hidden=True)))
    life_cycle.cancel(final_after(cast, first, name="A mistake"))
    revealing.reveal(final, round=1)
    assert read(client_of(cast.organiser), front(first)).all("#podium") == []
    assert set(notes(cast.owner, final)) == {"It plays with v1."}

    revealing.reveal(final)
    assert read(client, front(first)).one("#podium").texts(".name")[:2] == ["A", "B"]
    disqualifying.disqualify(final.entries.get(bot__name="A"), reason="Copied")
    assert read(client, front(first)).one("#podium").texts(".name")[0] == "B"


@pytest.mark.slow
def test_times_are_written_and_read_in_each_persons_own_zone(live_server, cast, new_page):
    def page_of(user, **options):
        page = new_page(base_url=live_server.url, **options)
        session = client_of(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        return page

    first = open_stage(cast)
    final_after(cast, first)
    entries.enter(first, cast.build(cast.upload("Ana"), passed=False).bot)
    organiser = page_of(cast.organiser, timezone_id="Africa/Kampala")
    organiser.goto(f"{front(first)}edit/")
    organiser.get_by_label("What happens").first.fill("Ceremony")
    organiser.get_by_label("When").first.fill("2999-03-01T18:00")
    organiser.get_by_role("button", name="Save").click()
    organiser.click("#edit")
    expect(organiser.get_by_label("When").first).to_have_value("2999-03-01T18:00")
    assert_accessible(organiser)

    entrant = page_of(cast.owner, timezone_id="Asia/Tokyo", viewport=PHONE, color_scheme="dark")
    entrant.goto(front(first))
    expect(entrant.locator("#schedule time").last).to_have_text("2 Mar 2999, 00:00")
    assert_fits(entrant)
    assert_accessible(entrant)
    entrant.click("#bell")
    expect(entrant.locator(".unread")).to_contain_text("Ana v1 failed")
    assert_fits(entrant)
    assert_accessible(entrant)
