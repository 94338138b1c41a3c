from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.models import Tournament
from tests.support.event_pages import act, read, url
from tests.support.people import client_of


@pytest.fixture
def author(cast):
    return client_of(cast.owner)


@pytest.fixture
def event(cast):
    return cast.tournament(0, start=False, admission="public")


def test_an_author_enters_and_withdraws(cast, author, event):
    bot = cast.version("Mine").bot
    cast.version("Another game", ruleset="mweso")
    assert read(author, event).one("#enter").texts("option") == ["Mine"]

    page = act(author, event, "enter/", bot=bot.pk)
    assert page.one("#entrants").texts("strong") == ["Mine"]
    assert not page.all("#enter")

    page = act(author, page.one("#entry").one("form").attributes["action"], "")
    assert "Be the first" in page.one("#entrants").text


def test_an_entry_shows_the_version_that_is_active_now(cast, author, event):
    page = act(author, event, "enter/", bot=cast.version("Mine", ready=False).bot_id)
    assert "no working version yet" in page.one("#entry").text

    cast.version("Mine")

    assert "v2" in read(author, event).one("#entrants").text


def test_a_second_entry_is_refused(cast, author, event):
    act(author, event, "enter/", bot=cast.version().bot_id)
    page = act(author, event, "enter/", bot=cast.version().bot_id)
    assert "Each person may enter 1 bot" in page.one(".error").text


def test_a_join_code_is_needed_and_a_link_fills_it_in(cast, author):
    event, bot = cast.tournament(0, start=False, admission="code"), cast.version().bot
    assert "not this tournament" in act(author, event, "enter/", bot=bot.pk, join_code="é").text

    code = read(author, event, f"?code={event.join_code}").one("#join-code").attributes["value"]
    act(author, event, "enter/", bot=bot.pk, join_code=code.lower())

    assert event.entries.get().bot == bot


def test_a_visitor_keeps_the_join_code_through_the_login(client, event):
    link = read(client, event, "panel/?code=ABC").one("#entry").one("a").attributes["href"]
    assert link == f"/account/login/?next={url(event)}%3Fcode%3DABC"


def test_an_author_with_no_bot_is_sent_to_upload_one(author, event):
    link = read(author, event).one("#entry").one("a").attributes["href"]
    assert link == "/my-bots/upload/?ruleset=awale"


def test_nobody_enters_or_withdraws_anothers_bot(cast, author, event):
    bot, other = cast.version().bot, client_of(cast.other)
    for junk in (bot.pk, "", "x", 10**30):
        assert "your own bots" in act(other, event, "enter/", bot=junk).one(".error").text

    act(author, event, "enter/", bot=bot.pk)

    assert other.post(url(event, f"entrants/{event.entries.get().pk}/withdraw/")).status_code == 403


def test_after_the_deadline_nobody_enters_or_withdraws(cast, author, event):
    act(author, event, "enter/", bot=cast.version().bot_id)
    Tournament.objects.update(deadline=timezone.now() - timedelta(seconds=1))

    late = act(author, event, "enter/", bot=cast.version().bot_id)
    leaving = act(author, event, f"entrants/{event.entries.get().pk}/withdraw/")

    assert (
        late.one(".error").text == leaving.one(".error").text == "The deadline has already passed."
    )
    assert not leaving.all("#entry")
