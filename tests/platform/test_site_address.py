"""`ALOKA_URL` as operators type it, and requests as browsers and probes send them."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from aloka.settings import security
from aloka_tournaments.clubs import life_cycle
from tests.support.people import api_of, client_of


@pytest.fixture
def site_at(db, settings, monkeypatch):
    def site_at(url, **variables):
        for name, value in {"ALOKA_URL": url, **variables}.items():
            monkeypatch.setenv(name, value)
        for name, value in runpy.run_path(security.__file__).items():
            if name.isupper() and not name.startswith("_"):
                setattr(settings, name, value)
        return Client(enforce_csrf_checks=True)

    return site_at


@pytest.mark.parametrize("host", ["10.1.2.3:8000", "[fd00::7]:8000", "aloka_web_1"])
@pytest.mark.parametrize("url", ["http://arena.example", "https://arena.example"])
def test_probes_are_answered_under_any_host_and_pages_are_not(site_at, url, host):
    client = site_at(url)

    paths = ("/healthz", "/metrics", "/ratings/awale/")
    assert [client.get(path, HTTP_HOST=host).status_code for path in paths] == [200, 200, 400]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://awalé.example", "https://xn--awal-epa.example"),
        ("https://AWALE\u0301.example/", "https://xn--awal-epa.example"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("http://[fd00::7]:8000", "http://[fd00::7]:8000"),
        ("http://[FD00:0:0:0:0:0:0:7]", "http://[fd00::7]"),
        ("HTTPS://Arena.Example:443", "https://arena.example"),
        ("http://arena.example.", "http://arena.example."),
    ],
)
def test_an_address_works_as_browsers_send_it(site_at, settings, typed, sent):
    client = site_at(typed)
    scheme, host = sent.split("://")
    headers = {"Host": host, "Origin": sent, "X-Forwarded-Proto": scheme, "X-CSRFToken": "a" * 32}
    client.cookies["csrftoken"] = "a" * 32

    assert client.get("/ratings/awale/", headers=headers).status_code == 200
    assert client.post("/language/", {"language": "fr"}, headers=headers).status_code == 302
    assert sent == settings.ALOKA_URL


@pytest.mark.parametrize(
    "typed", ["arena.example", "https://a.example/b", "http://[::1", "http://a:b", "http://é..fr"]
)
def test_a_bad_address_is_named(site_at, typed):
    with pytest.raises(ImproperlyConfigured, match="ALOKA_URL must look like"):
        site_at(typed)


@pytest.mark.parametrize(("asked", "ending"), [("", ""), ("on", "; preload")])
def test_hsts_says_preload_only_when_asked(site_at, asked, ending):
    client = site_at("https://arena.example", ALOKA_HSTS_PRELOAD=asked)

    page = client.get("/", headers={"Host": "arena.example", "X-Forwarded-Proto": "https"})
    assert page["Strict-Transport-Security"] == f"max-age=31536000; includeSubDomains{ending}"


def test_links_for_other_people_have_the_public_address(cast, course, settings):
    settings.ALOKA_URL = "http://arena.example"
    life_cycle.set_join_link(course.club, True)
    course.club.members.create(name="Ama", invitation="one-use")
    tournament = cast.tournament([], start=False, admission="code")

    for client, path, link in (
        (client_of(course.teacher), f"/clubs/{course.club.pk}/settings/", "/clubs/join/"),
        (api_of(course.teacher), f"/api/v1/clubs/{course.club.pk}/members", "/clubs/join/"),
        (client_of(cast.organiser), f"/tournaments/{tournament.pk}/panel/", "/tournaments/"),
    ):
        assert f"http://arena.example{link}" in client.get(path).text, path
