import re

import pytest
from django.core.cache import caches
from django.core.files.storage import default_storage
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aloka.pages.bots.head_to_head import Score, scores_by_opponent
from aloka.pages.bots.rating_chart import rating_chart
from aloka_tournaments.bots import deleting, managing, stored_sources
from aloka_tournaments.matches.challenges import challenge
from aloka_tournaments.models import Bot, HumanGame, Match, RatingPoint
from tests.support.cast import always_draw
from tests.support.people import client_of
from tests.support.ratings import rate

MARKUP = "<img src=x onerror=alert(1)>\"'"


def test_results_add_up_both_seats_and_all_versions(cast, client):
    strong, old, weak = cast.version("strong"), cast.version("mine"), cast.version("weak")
    cast.play(cast.tournament([strong, old, weak]))
    new = cast.version("mine")
    cast.play(cast.tournament([old, new, weak]), judge=always_draw)

    assert scores_by_opponent(new.bot) == [
        (weak.bot_id, Score(won=2, drawn=4)),
        (strong.bot_id, Score(lost=2)),
    ]
    page = client.get(new.bot.get_absolute_url()).text
    assert f'opponent={strong.bot_id}&amp;result=loss">2</a>' in page
    assert "67%" in page
    for version in (old, new):
        version.refresh_from_db()
        assert f"<b>{round(version.rating.elo)}</b>" in page.partition("Versions")[2]
    assert len(re.findall(r'href="/games/\d+/"', page)) == 8


def test_the_rank_is_the_boards(cast, client):
    versions = [rate(cast.version(), elo) for elo in (1700, 1600, 1500)]
    managing.set_retired(versions[0].bot, True)

    ranks = [client.get(v.bot.get_absolute_url()).context["rank"] for v in versions]

    assert ranks == [None, 1, 2]


def test_the_chart_has_a_curve_for_each_version_and_higher_is_up(cast, client):
    old, new = cast.version("mine"), cast.version("mine")
    for version, elo in ((old, 1400), (old, 1450), (new, 1700)):
        RatingPoint.objects.create(version=version, elo=elo, margin=50, games=2)

    first, second = rating_chart(new.bot, None).curves

    assert (first.number, first.x, first.is_active) == (1, 50, False)
    assert (second.number, second.x, second.is_active) == (2, 100, True)
    assert 0 < second.y < first.y < 100


def test_drawings_keep_their_decimal_points_in_french(cast, client):
    versions = [cast.version() for _ in range(4)]
    cast.play(cast.tournament(versions))

    page = client.get(versions[1].bot.get_absolute_url(), headers={"Accept-Language": "fr"}).text

    lengths = re.findall(r'\b(?:c?[xy][12]?|width)="([^"]*)%"', page)
    assert any("." in length for length in lengths)
    assert not any("," in length for length in lengths)


def test_failed_versions_are_shown_only_to_the_owner_and_organisers(cast, client):
    cast.version("mine")
    bot = cast.version("mine", ready=False).bot
    readers = [client, *map(client_of, (cast.other, cast.owner, cast.organiser))]

    for path in (f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/"):
        shown = ['id="version-2"' in reader.get(path).text for reader in readers]
        assert shown == [False, False, True, True]


def test_source_is_private_until_its_owner_opens_it(cast, client):
    version = cast.version("mine")
    bot = cast.version("mine", ready=False).bot
    working, failed = (f"/bots/{bot.pk}/versions/{number}/source/" for number in (1, 2))
    readers = [client, *map(client_of, (cast.other, cast.organiser, cast.owner))]

    assert [reader.get(working).status_code for reader in readers] == [403, 403, 403, 200]
    managing.edit_bot(bot, is_source_open=True)
    assert client.get(working).content == stored_sources.read_source(version.digest)
    assert [reader.get(failed).status_code for reader in readers] == [404, 404, 404, 200]
    deleting.delete_bot(bot)
    assert {reader.get(working).status_code for reader in readers} == {403}


@pytest.mark.parametrize(
    ("filename", "disposition"),
    [
        ("page.html", 'filename="page.html"'),
        ('a"; x=y.py', r'filename="a\"; x=y.py"'),
        ("a\r\nSet-Cookie: b=c.py", 'filename="aSet-Cookie: b=c.py"'),
        ("..\\../up.zip", 'filename="up.zip"'),
        ("awalé\u202e.py", "filename*=utf-8''awal%C3%A9.py"),
        ("\n", 'filename="bot"'),
    ],
)
def test_a_download_is_an_attachment_whatever_its_name(cast, filename, disposition):
    bot = cast.version(filename=filename).bot

    response = client_of(cast.owner).get(f"/bots/{bot.pk}/versions/1/source/")

    assert response["Content-Disposition"] == f"attachment; {disposition}"
    assert response["Content-Type"] == "application/octet-stream"


def test_a_file_that_the_storage_lost_gets_a_sentence(cast):
    version = cast.version()
    default_storage.delete(stored_sources.path_of(version.digest))

    response = client_of(cast.owner).get(f"/bots/{version.bot_id}/versions/1/source/")

    assert (response.status_code, "cannot be read" in response.text) == (503, True)


def test_an_author_challenges_with_an_old_version_and_sees_the_result(cast):
    old, _new, rival = cast.version("mine"), cast.version("mine"), cast.version(owner=cast.other)
    client = client_of(cast.owner)
    form = {"version": old.pk, "opponent": rival.pk, "games": 4}

    response = client.post(f"/bots/{rival.bot_id}/challenge/", form)

    match = Match.objects.get(first=old, second=rival, pairs=2, challenger=cast.owner)
    assert response.url == match.get_absolute_url()
    cast.play()
    for path in ("/my-bots/", f"/bots/{rival.bot_id}/", f"/bots/{old.bot_id}/"):
        assert "4 – 0" in client.get(path).text.partition("Your challenges")[2]
    assert "Your challenges" not in client_of(cast.other).get(f"/bots/{rival.bot_id}/").text


def test_on_ones_own_page_the_active_version_meets_the_one_before(cast):
    old, new = cast.version("mine"), cast.version("mine")

    form = client_of(cast.owner).get(new.bot.get_absolute_url()).context["form"]

    assert (form["version"].value(), form["opponent"].value()) == (new.pk, old.pk)


def test_its_owner_starts_a_game_against_it_from_its_page(cast):
    version, client = cast.version(), client_of(cast.owner)
    page = client.get(version.bot.get_absolute_url()).text
    form = page.partition('action="/play/"')[2].partition("</form>")[0]

    response = client.post("/play/", dict(re.findall(r'name="(\w+)" value="(\w+)"', form)))

    assert response.url == HumanGame.objects.get(version=version).get_absolute_url()


def test_a_challenge_that_cannot_be_is_refused_with_its_cause(cast, settings):
    mine, rival = cast.version(), cast.version(owner=cast.other)
    not_mine = cast.version(owner=cast.other)
    failed, mweso = cast.version(ready=False), cast.version(ruleset="mweso")
    client = client_of(cast.owner)

    def answer(**changes):
        form = {"version": mine.pk, "opponent": rival.pk, "games": 2} | changes
        return client.post(f"/bots/{rival.bot_id}/challenge/", form).text

    for version in (not_mine, failed, mweso):
        assert "not one of the available choices" in answer(version=version.pk)
    assert "not one of the available choices" in answer(opponent=not_mine.pk)
    assert "must be even" in answer(games=3)
    assert "at most 100 games" in answer(games=2**70)
    settings.ALOKA_MAX_CHALLENGES_PER_HOUR = 1
    assert not Match.objects.exists()
    made = challenge(cast.owner.pk, mine, rival, 2)
    assert "challenges an hour. Try again in 60 minutes." in answer()
    assert Match.objects.get() == made


@pytest.mark.parametrize("path", [f"/bots/{2**70}/", "/bots/999/opponents/", "/my-bots/0/"])
def test_an_unknown_bot_is_not_found(cast, path):
    assert client_of(cast.owner).get(path).status_code == 404


def pages_about(bot):
    return [
        *(f"/bots/{bot.pk}/{part}" for part in ("", "versions/", "opponents/")),
        *(f"/my-bots/{bot.pk}/{part}" for part in ("", "delete/", "versions/1/")),
        *("/ratings/awale/", "/games/", f"/games/?bot={bot.pk}&result=win"),
        *("/my-bots/", f"/my-bots/upload/?bot={bot.pk}", "/account/delete/"),
    ]


def test_markup_stays_text_on_every_page(cast):
    mine = cast.version(MARKUP, filename=MARKUP, log=MARKUP)
    rival = cast.version(MARKUP, owner=cast.user(MARKUP))
    Bot.objects.update(description=MARKUP)
    cast.play(cast.tournament([mine, rival], name=MARKUP))
    challenge(cast.owner.pk, mine, rival, 2)
    client = client_of(cast.owner)

    for path in [*pages_about(mine.bot), f"/bots/{rival.bot_id}/", f"/ratings/awale/?q={MARKUP}"]:
        page = client.get(path).text
        assert "&lt;img src=x onerror=alert(1)&gt;&quot;&#x27;" in page, path
        assert "<img src=x" not in page, path


def test_no_page_asks_more_of_the_database_as_the_site_grows(cast):
    client = client_of(cast.owner)

    def grow(rivals):
        versions = [cast.version("mine"), cast.version()]
        versions += [cast.version(owner=cast.user(f"user{rivals}-{n}")) for n in range(rivals)]
        cast.play(cast.tournament(versions, format="gauntlet"))
        for rival in versions[1:]:
            challenge(cast.owner.pk, versions[0], rival, 2)
        counts = {}
        for path in pages_about(versions[0].bot):
            caches["pages"].clear()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts[path] = len(queries)
        return counts

    assert grow(1) == grow(4)
