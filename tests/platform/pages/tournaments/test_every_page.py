"""What holds for all the pages at once."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aloka_tournaments.models import Fault
from tests.support.event_pages import url
from tests.support.people import client_of

MARKUP = "\"><b x='&"


def pages_of(tournament):
    entry = tournament.entries.first()
    paths = ["", "updates/", "panel/", "projector/", "find/", "entrants/", "faults/"]
    pages = [url(tournament, path) for path in (*paths, f"entrants/{entry.pk}/")]
    if match := tournament.matches.filter(pairs_played__gt=0).first():
        pages.append(url(match))
    elif not tournament.started_at:
        pages.append(url(tournament, "edit/"))
    return [*pages, "/tournaments/", "/tournaments/new/"]


def count_queries(client, tournament):
    counts = []
    for path in pages_of(tournament):
        caches["pages"].clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    return counts


@pytest.mark.parametrize("format", ["round-robin", "swiss", "double-elimination", None])
def test_query_counts_do_not_grow_with_entrants_or_games(cast, format):
    client = client_of(cast.organiser)

    def event(entrants, games, matches):
        if format is None:
            return cast.tournament(entrants, start=False, admission="public")
        return cast.play(
            cast.tournament(entrants, format=format, games_per_match=games), matches=matches
        )

    small = count_queries(client, event(3, games=2, matches=1))
    assert count_queries(client, event(9, games=4, matches=3)) == small


@pytest.mark.parametrize(
    ("format", "matches"),
    [("round-robin", 1), ("single-elimination", None), ("swiss", 0)],
)
def test_markup_stays_text(cast, format, matches):
    user = cast.user(f"u{MARKUP}", is_organiser=True)
    versions = [cast.version(f"{number}{MARKUP}", owner=user) for number in range(3)]
    terms = {"name": MARKUP, "description": MARKUP, "admission": "code", "format": format}
    tournament = cast.play(cast.tournament(versions, start=matches != 0, **terms), matches=matches)
    Fault.objects.create(tournament=tournament, worker=MARKUP, work=MARKUP, message=MARKUP)
    client = client_of(user)

    for path in pages_of(tournament):
        html = client.get(path, {"name": MARKUP, "code": MARKUP}).text
        assert "<b x" not in html, path
        assert "&quot;&gt;&lt;b x=&#x27;&amp;" in html, path


def test_numbers_in_attributes_survive_french(cast, client):
    tournament = cast.tournament(2, games_per_match=6)
    results = iter("SNSSNN")
    cast.play(tournament, judge=lambda south, north: next(results))

    html = client.get(url(tournament.matches.get()), headers={"accept-language": "fr"}).text

    assert 'lang="fr"' in html
    assert "," not in html.split('<div class="gauge"')[1].split("</svg>")[0]
