from django.db import connection
from django.test.utils import CaptureQueriesContext

from aloka_tournaments.models import MailPreference, Notification
from tests.support.event_pages import act, read
from tests.support.people import client_of


def fail_a_build(cast):
    cast.build(cast.upload("Ana"), passed=False)
    return Notification.objects.latest("pk").pk


def unread(page):
    return page.one("#bell").texts(".count")


def test_the_bell_counts_what_is_not_read_yet(cast):
    client = client_of(cast.owner)
    assert unread(page := read(client, "/notifications/")) == [] and "No news" in page.text
    first, second = fail_a_build(cast), fail_a_build(cast)
    assert unread(read(client, "/tournaments/")) == ["2"]

    assert client.get(f"/notifications/{first}/").url.endswith("/versions/1/")
    assert unread(read(client, "/notifications/")) == ["1"]
    assert unread(act(client, f"/notifications/{first}/", "mark/", unread="")) == ["2"]

    fail_a_build(cast)
    page = act(client, "/notifications/", "read/", upto=second)
    assert page.one(".unread").one(".title").text == "Ana v3 failed its build or its trial"


def test_a_visitors_page_asks_for_no_notification(cast, client):
    with CaptureQueriesContext(connection) as queries:
        assert read(client, "/tournaments/").all("#bell") == []
    assert not any("notification" in query["sql"] for query in queries)


def test_a_person_chooses_the_kinds_and_the_language_of_mail(cast, settings):
    client, path = client_of(cast.owner), "/notifications/mail/"
    assert "sends no e-mail" in read(client, path).text
    settings.ALOKA_SENDS_MAIL = True
    page = read(client, path)
    ticked = [box.attributes["value"] for box in page.all("input") if "checked" in box.attributes]
    assert ticked == ["stopped"] and "has no e-mail address" in page.text

    assert "valid choice" in act(client, path, "", kinds=["spam"], language="fr").text
    act(client, path, "", kinds=["start", "grade"], language="fr")

    chosen = MailPreference.objects.get(user=cast.owner)
    assert (chosen.kinds, chosen.language) == (["grade", "start"], "fr")
