import gzip
from dataclasses import asdict

import pytest
from django.test import Client

from aloka_engines.records import GameRecord
from aloka_sandbox.starters import starter_files
from aloka_sandbox.starters.templates import template_files
from aloka_tournaments.bots.house import house_version
from aloka_tournaments.editor import drafts
from aloka_tournaments.models import Draft, Run, Version
from aloka_tournaments.orders.running_draft import RunOutcome
from tests.support.editor import unzipped
from tests.support.people import client_of


@pytest.fixture
def owner(cast):
    return client_of(cast.owner)


@pytest.fixture
def address(cast):
    """Of a draft of the owner's."""
    files = starter_files("python")
    return drafts.start_draft(cast.owner.pk, "awale", "python", files).get_absolute_url()


def send(client, address, body):
    return client.post(address, body, content_type="application/json")


def refusal(response, status=400):
    assert response.status_code == status
    return "".join(response.json()["refusal"])


def test_a_visitor_is_led_through_signing_up_and_back(db):
    page = Client().get("/editor/?start=mcts").text
    assert "/account/signup/?next=%2Feditor%2F%3Fstart%3Dmcts" in page
    for path in ("/", "/learn/first-bot/"):
        assert 'href="/editor/"' in Client().get(path).text.partition("<main")[2].split("</main")[0]


def test_a_draft_begins_as_the_template_with_its_weights(owner):
    made = owner.post("/editor/", {"start": "neural", "ruleset": "Mweso"})

    assert unzipped(owner.get(f"{made.url}draft.zip").content) == template_files("neural")
    state = owner.get(made.url).context["state"]
    assert state["entry"] == "main.py"
    assert [f["path"] for f in state["files"] if f["text"] is None] == ["awale.npz", "mweso.npz"]
    assert made.url in owner.get("/editor/").text


def test_only_languages_that_are_on_are_offered(cast, owner):
    cast.lose_language("python")

    page = owner.get("/editor/").text
    assert 'value="c" required checked' in page
    assert 'value="python"' not in page and 'value="mcts"' not in page
    assert "Choose a starter" in owner.post("/editor/", {"start": "mcts", "ruleset": "awale"}).text


def test_the_number_of_drafts_is_limited_until_one_is_deleted(cast, owner, address, settings):
    settings.ALOKA_MAX_DRAFTS = 1
    new = {"start": "c", "ruleset": "awale"}
    assert "at most 1 drafts" in owner.post("/editor/", new).text
    version = cast.version()
    assert "at most 1 drafts" in owner.get(f"/editor/?version={version.pk}", follow=True).text

    owner.post(f"{address}delete/")
    owner.post("/editor/", new)
    assert Draft.objects.get().language == "c"


def test_only_ones_own_version_opens_even_if_the_source_is_open(cast, owner):
    mine, theirs = cast.version(), cast.version(owner=cast.other)
    theirs.bot.is_source_open = True
    theirs.bot.save()

    for version in (theirs.pk, "", "x", "9" * 30):
        assert owner.get("/editor/", {"version": version}).status_code == 404
    assert owner.get(f"/editor/?version={mine.pk}").url == Draft.objects.get().get_absolute_url()


def test_nobody_else_reaches_a_draft_or_its_run(cast, owner, address):
    version = cast.version()
    run = owner.post(f"{address}runs/", {"opponent": version.pk}).json()["address"]
    for person in (cast.other, cast.organiser):
        client = client_of(person)
        own = client.post("/editor/", {"start": "c", "ruleset": "awale"}).url
        reads = [address, f"{address}draft.zip", run, run.replace(address, own)]
        reads.append(f"{own}versions/{version.pk}/")
        writes = [address + end for end in ("save/", "files/", "runs/", "submit/", "delete/")]
        writes += [f"{run}stop/", f"{run.replace(address, own)}stop/"]

        answers = [*map(client.get, reads), *map(client.post, writes)]
        assert {answer.status_code for answer in answers} == {404}
        assert address not in client.get("/editor/").text
    assert "no-store" in owner.get(address)["Cache-Control"]


def test_a_save_is_answered_with_the_files_only_if_the_page_lacks_something(owner, address):
    edit = {"path": "new.py", "text": "x" * 3_000_000, "history": [["a", 1]]}

    saved = send(owner, f"{address}save/", {"revision": 0, "edits": [edit]}).json()
    behind = send(owner, f"{address}save/", {"revision": 0, "edits": []}).json()

    assert saved == {"revision": 1, "name": "my-bot"}
    assert edit | {"size": 3_000_000, "copyOf": None} in behind["files"]


def test_a_bad_save_is_refused_with_its_cause(owner, address, settings):
    settings.ALOKA_MAX_DRAFT_KB = 8
    edit = {"path": "main.py", "text": "x", "history": [["a", 1]]}
    causes = [
        ({"text": None}, "edits.0.text"),
        ({"history": []}, "edits.0.history"),
        ({"history": [["\0", 1]]}, "edits.0.history"),
        ({"path": "../x"}, "cannot name a file"),
        ({"text": "x" * 9_000}, "at most 8 KB"),
        ({"text": "x" * 200_000}, "at most 8 KB"),
    ]
    for change, cause in causes:
        body = {"revision": 0, "edits": [edit | change]}
        assert cause in refusal(send(owner, f"{address}save/", body))
    assert "Invalid JSON" in refusal(send(owner, f"{address}save/", b"\xff{"))
    missing = {"action": "rename", "path": "none.py", "name": "x.py"}
    assert "no file “none.py”" in refusal(send(owner, f"{address}files/", missing))
    assert Draft.objects.get().revision == 0


def test_the_opponents_are_those_that_can_play_this_game(cast, owner, address):
    house = [house_version(name, "awale") for name in ("greedy", "level-1")]
    own = [cast.version("mine"), cast.version("mine")]
    _old, theirs = (cast.version("theirs", owner=cast.other) for _ in range(2))
    cast.version(ruleset="mweso"), cast.version(ready=False)

    assert list(owner.get(address).context["opponents"].values()) == [house, own[::-1], [theirs]]


def test_a_bad_run_is_refused_with_its_cause(cast, owner, address, settings):
    good = {"opponent": cast.version().pk}
    causes = [
        ({"opponent": cast.version(ready=False).pk}, "Choose an opponent"),
        ({"opponent": "9" * 30}, "Choose an opponent"),
        ({"opponent": cast.version(ruleset="mweso").pk}, "different rulesets"),
        ({"seat": "E"}, "South or North"),
        ({"seed": "-1"}, "seed"),
    ]
    for change, cause in causes:
        assert cause in refusal(owner.post(f"{address}runs/", good | change))

    settings.ALOKA_MAX_RUNS_PER_HOUR = 1
    owner.post(f"{address}runs/", good)
    assert "1 runs an hour" in refusal(owner.post(f"{address}runs/", good), 429)


def test_a_run_shows_its_place_in_the_queue_until_it_is_stopped(cast, address, owner):
    terms = {"opponent": cast.version().pk}
    for number in range(5):
        earlier = client_of(cast.user(f"author{number}"))
        own = earlier.post("/editor/", {"start": "python", "ruleset": "awale"}).url
        earlier.post(f"{own}runs/", terms)
    run = owner.post(f"{address}runs/", terms).json()["address"]

    news = owner.get(run).json()
    assert news["place"] > 1 and f"number {news['place']} in the queue" in news["detail"]
    owner.post(f"{run}stop/")
    assert owner.get(run).json().items() >= {"status": "stopped", "isOver": True}.items()


def test_the_page_gets_only_new_moves_and_links_in_their_logs(cast, owner, address):
    started = owner.post(f"{address}runs/", {"opponent": cast.version("rival").pk, "seat": "N"})
    run = started.json()["address"]
    record = GameRecord("awale", moves=["A", "a"], result="N", reason="resign")
    logs = ["", "see main.py:3 and other.py:4"]
    outcome = RunOutcome("", is_built=True, record=record.to_dict(), logs=logs)
    Run.objects.update(outcome=asdict(outcome))

    news = owner.get(run, {"cursor": "1-of-another-game"}).json()

    assert (news["kept"], [frame["move"] for frame in news["frames"]]) == (0, ["A", "a"])
    assert (news["headline"], news["detail"]) == ("my-bot wins", "rival v1 resigned.")
    place = {"text": "main.py:3", "path": "main.py", "line": 3, "column": None}
    assert news["logs"] == {"2": ["see ", place, " and other.py:4"]}
    assert owner.get(run, {"cursor": news["cursor"]}).json()["frames"] == []


def test_a_submitted_candidate_leads_to_its_test(cast, owner, address):
    active = cast.version("<b>mine")
    form = {"name": "<b>mine", "note": "Deeper", "role": "candidate"}
    assert "house bots" in refusal(owner.post(f"{address}submit/", form | {"name": "house:x"}))

    follow = owner.post(f"{address}submit/", form).json()["address"]
    assert not owner.get(follow).json()["isOver"]
    version = cast.build(Version.objects.get(note="Deeper"))

    news = owner.get(follow).json()
    assert f"/challenges/new/?version={version.pk}" in news["html"]
    assert "&lt;b&gt;mine v2" in news["html"] and "&lt;b&gt;mine v2" in news["opponents"]
    assert Version.objects.get(active_for=active.bot) == active


def test_ace_is_sent_compressed_and_nothing_outside_its_folder_is(db):
    script = Client().get("/editor/ace/1/ace.js", headers={"Accept-Encoding": "gzip"})

    assert b"useStrictCSP" in gzip.decompress(script.content)
    assert "immutable" in script["Cache-Control"] and "javascript" in script["Content-Type"]
    for name in ("../widget.js", "css", "none.js"):
        assert Client().get(f"/editor/ace/1/{name}").status_code == 404
