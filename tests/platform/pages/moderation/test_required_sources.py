"""A tournament that requires sources: agreeing first, and its similarity report."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from aloka_sandbox.uploads import Upload
from aloka_tournaments.bots import managing, stored_sources, uploads
from aloka_tournaments.bots.house import house_version
from aloka_tournaments.bots.version_files import files_of
from aloka_tournaments.events import starting
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.models import Version
from aloka_tournaments.refusals import RefusedError
from tests.support.archives import zip_of
from tests.support.event_pages import act, read, url
from tests.support.people import api_of, client_of
from tests.support.similarity import copy_of, finish_reports, own_work


@pytest.fixture
def tournament(cast):
    return cast.tournament([], start=False, admission="public", requires_sources=True)


def enter_files(cast, tournament, name, files):
    version = cast.version(name, owner=cast.user(name))
    digest = stored_sources.store_source(zip_of(files))
    Version.objects.filter(pk=version.pk).update(digest=digest, filename="bot.zip")
    entries.enter(tournament, version.bot, shares_source=True)
    return version


def test_each_way_of_entering_asks_for_agreement_first(cast, tournament):
    bot, owner = cast.version().bot, client_of(cast.owner)
    assert "requires sources" in read(owner, tournament).one("#enter").text
    assert "must agree" in act(owner, tournament, "enter/", bot=bot.pk).one(".error").text
    path, api = f"/api/v1/tournaments/{tournament.pk}/entries", api_of(cast.owner)
    refusal = api.post(path, {"bot_id": bot.pk}, content_type="application/json")
    assert "must agree" in refusal.json()["detail"]
    assert "requires sources" in owner.get("/my-bots/upload/").text

    def upload(**fields):
        file = SimpleUploadedFile("bot.py", b"print(1)\n")
        form = {"name": bot.name, "ruleset": "awale", "file": file, "enter": tournament.pk}
        return owner.post("/my-bots/upload/", form | fields, follow=True).text

    assert "requires sources" in upload()
    assert not tournament.entries.exists()
    assert "Its managers can read the source" in upload(share_source="on")

    form = {"bot": bot.name, "ruleset": "awale", "file": SimpleUploadedFile("bot.py", b"print(2)")}
    assert api.post("/api/v1/versions", form).json()["source_shared_with"] == [tournament.name]


def test_an_executable_is_refused_or_left_out_with_the_reason(cast, tournament):
    compiled = cast.version("Ant", language="binary")
    with pytest.raises(RefusedError, match="compiled program"):
        entries.enter(tournament, compiled.bot, shares_source=True)
    entry = entries.enter(tournament, cast.version("Ant").bot, shares_source=True)
    executable = Upload("ant", Path("/bin/true").read_bytes())
    with pytest.raises(RefusedError, match="compiled program"):
        uploads.upload_version(cast.owner.pk, "Ant", "awale", executable, exempt=True)

    managing.activate(compiled)
    entries.add_versions(
        tournament, [house_version(name, "awale") for name in ("greedy", "random")]
    )
    starting.start(tournament)

    entry.refresh_from_db()
    assert entry.get_status_display() == "left out: it had no source code"


@pytest.mark.slow
def test_the_report_finds_a_copy_of_a_rival_and_of_the_champion(cast, tournament):
    champion = house_version("champion", "awale")
    code = {path: text for path, text in files_of(champion).items() if path.endswith((".c", ".h"))}
    works = {"ama": own_work(1), "ben": copy_of(1), "cara": own_work(2), "dan": code}
    works |= {"eve": own_work(3), "femi": own_work(4)}
    versions = {name: enter_files(cast, tournament, name, files) for name, files in works.items()}
    organiser, path = client_of(cast.organiser), f"/api/v1/tournaments/{tournament.pk}/similarity"
    source = url(tournament, f"sources/{versions['dan'].pk}/")
    assert "once entries have closed" in organiser.get(path).json()["detail"]
    assert organiser.get(source).status_code == 404

    starting.start(tournament)
    assert organiser.get(path).json()["status"] == "waiting"
    finish_reports()

    alike = [pair["names"] for pair in organiser.get(path).json()["items"] if pair["score"] > 0.5]
    assert sorted(alike) == [["ama", "ben"], ["dan", "house:champion"]]
    pair = f"similarity/{versions['dan'].pk}/{champion.pk}/"
    assert read(organiser, tournament, pair).all(".passage")
    assert "search.c" in organiser.get(source).text
    unentered = cast.version("dan", owner=versions["dan"].bot.owner)
    assert organiser.get(url(tournament, f"sources/{unentered.pk}/")).status_code == 404


def test_a_tournament_that_does_not_require_sources_shows_none(cast):
    tournament, organiser = cast.tournament(2), client_of(cast.organiser)
    source = f"sources/{tournament.entries.first().version_id}/"
    for path in ("sources/", "sources.zip", source, "similarity/"):
        assert organiser.get(url(tournament, path)).status_code == 404
    assert organiser.get(f"/api/v1/tournaments/{tournament.pk}/similarity").status_code == 400
