from html import escape

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aloka.pages.common import source_text
from aloka_tournaments.bots import managing, stored_sources
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.matches.challenges import challenge
from aloka_tournaments.models import Bot, Version
from tests.support.people import client_of

MARKUP = "<img src=x>\"'"


def upload(cast, source="print(2)\n", **fields):
    file = SimpleUploadedFile("bot.py", source.encode())
    sent = {"name": "mine", "ruleset": "awale", "file": file, "candidate": "on"} | fields
    assert client_of(cast.owner).post("/my-bots/upload/", sent).status_code == 302
    return Version.objects.latest("pk")


@pytest.fixture
def old(cast):
    return cast.version("mine")


def test_a_candidate_leads_to_its_test_and_only_its_owner_gets_the_actions(cast, client, old):
    new, owner = cast.build(upload(cast, note=MARKUP)), client_of(cast.owner)
    test = f"/challenges/new/?version={new.pk}"
    build = owner.get(f"/my-bots/{old.bot_id}/versions/2/").text
    assert test in build and "The active version is v1." in build
    assert "v2 is a candidate" in owner.get("/my-bots/").text

    own, public = (each.get(old.bot.get_absolute_url()).text for each in (owner, client))
    assert escape(MARKUP) in public and ">candidate<" in public
    for action in (test, f"/editor/?version={new.pk}", "/2/activate/", "/compare/?to=2"):
        assert action in own and action not in public

    done = owner.post(f"/my-bots/{old.bot_id}/versions/2/activate/", {"back": "bot"}, follow=True)
    assert done.redirect_chain == [(old.bot.get_absolute_url(), 302)]
    assert Bot.objects.get().active_version == new and ">candidate<" not in done.text


def test_a_refused_note_comes_back_with_the_reason(cast, old):
    owner, path = client_of(cast.owner), f"/my-bots/{old.bot_id}/versions/1/note/"
    assert owner.post(path, {"note": " Deeper "}).status_code == 302
    refused = owner.post(path, {"note": "x" * 201}).text

    assert "at most 200 characters" in refused and "x" * 201 in refused
    assert Version.objects.get().note == "Deeper"


def test_an_entrant_is_told_that_a_candidate_does_not_play(cast):
    event, owner = cast.tournament([], start=False, admission="public"), client_of(cast.owner)
    version = upload(cast)
    entries.enter(event, version.bot)

    assert "only if you make it active" in owner.get(f"/my-bots/{version.bot_id}/versions/1/").text
    panel = owner.get(f"/tournaments/{event.pk}/panel/").text
    assert "It has no active version." in panel and "It came in time" not in panel


def test_many_candidates_and_tests_hide_no_active_version_and_cost_no_query(cast, old):
    owner, counts = client_of(cast.owner), []
    for more in (1, 8):
        for _ in range(more):
            new = cast.version("mine")
            test = challenge(cast.owner.pk, new, old, 2, exempt=True)
        managing.activate(old)
        with CaptureQueriesContext(connection) as queries:
            pages = [owner.get(f"/{each}/{old.bot_id}/").text for each in ("bots", "my-bots")]
        counts.append(len(queries))

    assert counts[1] <= counts[0]
    for page in pages:
        assert ">active<" in page and f'{test.get_absolute_url()}">against v1' in page


def test_a_game_between_two_versions_names_the_one_that_won(cast, client, old):
    challenge(cast.owner.pk, cast.version("mine"), old, 2)
    cast.play()
    assert client.get(old.bot.get_absolute_url()).text.count(">v1 wins<") == 2


def test_the_difference_is_for_those_who_may_read_both_sources(cast, client, old):
    cast.build(upload(cast, f"print(1)\n# {MARKUP}\n"))
    cast.build(upload(cast, "secret = 1\n"), passed=False)
    path, owner = f"/bots/{old.bot_id}/compare/", client_of(cast.owner)
    page = owner.get(path).text
    assert "Changes from v1 to v3" in page and "secret" in page
    assert client_of(cast.organiser).get(path).status_code == 403

    managing.edit_bot(old.bot, is_source_open=True)
    page = client.get(path).text
    assert "Changes from v1 to v2" in page and f"<td># {escape(MARKUP)}</td>" in page
    assert "the same files" in client.get(path, {"from": 2, "to": 2}).text
    for asked in ({"from": 3}, {"to": 3}, {"to": 9}, {"to": "x"}, {"from": "9" * 30}):
        assert client.get(path, asked).status_code == 404


def test_a_comparison_that_cannot_be_made_says_why(cast, old, monkeypatch):
    path, owner = f"/bots/{old.bot_id}/compare/", client_of(cast.owner)
    assert "until it has two versions" in owner.get(path).text

    new = upload(cast, "print('gone from the storage')\n")
    monkeypatch.setattr(source_text, "_WAIT_SECONDS", 0)
    with source_text._one_at_a_time:
        assert "busy with other comparisons" in owner.get(path).text
    default_storage.delete(stored_sources.path_of(new.digest))
    assert "cannot be read" in owner.get(path).text
    assert not source_text._one_at_a_time.locked()
