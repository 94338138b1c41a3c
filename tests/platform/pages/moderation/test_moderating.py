"""The pages and the API with which managers disqualify, hide texts and name helpers."""

import pytest

from aloka.accounts.models import User
from aloka_tournaments.bots import managing
from aloka_tournaments.bots.deleting import close_account
from aloka_tournaments.bots.house import house_version
from aloka_tournaments.events import revealing, starting
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.models import Bot, HiddenText
from aloka_tournaments.moderation import hidden_texts
from aloka_tournaments.refusals import RefusedError
from tests.support.event_pages import act, read, url
from tests.support.people import api_of, can_log_in, client_of, sign_up


@pytest.fixture
def organiser(cast):
    return client_of(cast.organiser)


def post(user, tournament, route, /, **body):
    path = f"/api/v1/tournaments/{tournament.pk}/{route}"
    return api_of(user).post(path, body, content_type="application/json")


def public_log(client, tournament):
    return client.get(f"/api/v1/tournaments/{tournament.pk}/log").json()["items"]


@pytest.mark.slow
def test_the_organiser_is_told_first_about_the_ranking_and_each_later_stage(cast, organiser):
    groups = cast.play(cast.tournament([cast.version(name) for name in "ABCD"]))
    stage = {"start": False, "previous_id": groups.pk, "advance": 2}
    cast.tournament([], name="Replay", **stage)
    final = cast.play(starting.start(cast.tournament([], name="Final", **stage)))
    entry = groups.entries.get(seed=0)
    path = f"entrants/{entry.pk}/disqualify/"

    page = read(organiser, groups, path)
    assert page.one("#moves").texts("td")[:3] == ["B", "2 → 1", "4"]
    assert "Out: A. In: C." in page.one("#later-stages").text
    assert "It is over. It keeps its entrants" in page.one("#later-stages").text
    assert "required" in act(organiser, groups, path, reason=" ").text
    assert not groups.log.exists()

    there = final.entries.get(bot=entry.bot)
    act(organiser, groups, path, reason="Copied", also=there.pk)
    assert read(organiser, final).one(".podium").texts(".name") == ["B"]
    act(organiser, groups, f"entrants/{entry.pk}/reinstate/", reason="Cleared", also=there.pk)
    assert read(organiser, final).one(".podium").texts(".name") == ["A", "B"]
    assert read(client_of(cast.other), final, "log/").one("#log").texts("strong") == [
        "A was reinstated.",
        "A was disqualified.",
    ]


def test_the_organiser_is_told_when_nobody_can_take_a_place_in_a_stage(cast, organiser):
    groups = cast.play(cast.tournament(2))
    final = cast.tournament([], start=False, previous_id=groups.pk, advance=2)
    page = read(organiser, final, f"entrants/{final.entries.first().pk}/disqualify/")
    assert "nobody can take its place" in page.one("#consequences").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "warning"),
    [
        ("single-elimination", "1 walkover cannot be undone"),
        ("swiss", "missed while it was out will not be played"),
        ("round-robin", "missed while it was out will not be played"),
    ],
)
def test_what_cannot_be_undone_is_said_before_reinstating(cast, organiser, format, warning):
    tournament = cast.tournament(6 if format == "round-robin" else 4, format=format)
    path = f"entrants/{tournament.entries.get(seed=0).pk}"
    assert "pause the tournament first" in read(organiser, tournament, f"{path}/disqualify/").text
    act(organiser, tournament, f"{path}/disqualify/", reason="Copied")
    assert (
        not read(organiser, tournament, f"{path}/reinstate/").one("#consequences").all(".warning")
    )

    cast.play(tournament)

    assert warning in read(organiser, tournament, f"{path}/reinstate/").one("#consequences").text


def test_the_api_disqualifies_and_reinstates_by_version(cast, client):
    tournament = cast.play(cast.tournament(3))
    winner = tournament.entries.get(seed=0).version_id
    before = client.get(f"/api/v1/tournaments/{tournament.pk}").json()["standings"]

    def decide(route, **body):
        return post(cast.organiser, tournament, route, **{"version": winner} | body).json()

    assert "Give a reason" in decide("disqualify", reason=" ")["detail"]
    assert "not in this tournament" in decide("disqualify", version=999, reason="x")["detail"]
    last = decide("disqualify", reason="Copied")["standings"][-1]
    assert (last["version"], last["status"]) == (winner, "disqualified")
    assert decide("reinstate", reason="Cleared")["standings"] == before
    assert [
        (line["act"], line["by"], line["reason"]) for line in public_log(client, tournament)
    ] == [
        ("reinstate", "organiser", "Cleared"),
        ("disqualify", "organiser", "Copied"),
    ]


@pytest.mark.slow
def test_a_reason_waits_for_the_results_that_it_could_tell(cast, client):
    groups = cast.play(cast.tournament(3))
    final = cast.tournament([], previous_id=groups.pk, advance=2, hidden=True)
    cast.play(final)
    body = {"version": groups.entries.get(seed=0).version_id, "later_stages": True}

    post(cast.organiser, groups, "disqualify", reason="It won the final unfairly", **body)

    for stage in (groups, final):
        assert public_log(client, stage)[0]["reason"] is None
        assert "unfairly" not in read(client_of(cast.owner), stage, "log/").text
    assert "unfairly" in read(client_of(cast.organiser), final, "log/").text
    revealing.reveal(final)
    assert public_log(client, groups)[0]["reason"] == "It won the final unfairly"


@pytest.mark.slow
def test_a_helper_manages_one_tournament_and_names_no_other_helper(cast, organiser):
    tournament, another = cast.tournament(3, name="Helped"), cast.tournament(2)
    helper = client_of(cast.other)
    assert "no account" in act(organiser, tournament, "helpers/", user="nobody").text
    act(organiser, tournament, "helpers/", user=" Other ")

    assert helper.get("/tournaments/").text.count("Helped</a>") == 2
    assert post(cast.other, tournament, "pause").status_code == 200
    assert post(cast.other, another, "pause").status_code == 403
    assert post(cast.other, tournament, "add-helper", user="owner").status_code == 403
    assert helper.post(url(tournament, "helpers/"), {"user": "owner"}).status_code == 403
    version = tournament.entries.first().version_id
    assert (
        post(cast.other, tournament, "disqualify", version=version, reason="x").status_code == 200
    )

    act(helper, tournament, f"helpers/{cast.other.pk}/remove/")
    assert helper.get(url(tournament, "moderation/")).status_code == 403
    acts = [line["act"] for line in public_log(helper, tournament)]
    assert acts == ["remove-helper", "disqualify", "add-helper"]


def test_a_helper_with_a_bot_in_the_contest_cannot_judge_its_rivals(cast, organiser):
    tournament = cast.tournament(2, start=False, admission="public")
    entries.enter(tournament, cast.version(owner=cast.other).bot)
    tournament.helpers.add(cast.other)
    with pytest.raises(RefusedError, match="helper of this contest cannot enter"):
        entries.enter(tournament, cast.version(owner=cast.other).bot)
    rival, helper = tournament.entries.earliest("pk"), client_of(cast.other)

    for action in ("disqualify", "hide", "withdraw"):
        assert helper.post(url(tournament, f"entrants/{rival.pk}/{action}/")).status_code == 403
    assert "Has a bot in this contest" in read(organiser, tournament, "moderation/").text
    assert post(cast.other, tournament, "start").status_code == 200


def test_a_helper_hides_only_those_who_entered_and_undoes_only_its_own_event(cast):
    tournament = cast.tournament(1, start=False, admission="public")
    guest = tournament.entries.get()
    entrant, referees = (cast.version(owner=owner) for owner in (cast.user("rude"), cast.organiser))
    for version in (entrant, referees):
        entries.enter(tournament, version.bot)
    tournament.helpers.add(cast.other)

    def ask(route, version, part):
        body = {"version": version.pk, "parts": [part], "reason": "Rude"}
        return post(cast.other, tournament, route, **body).status_code

    assert ask("hide", guest.version, "name") == 403
    assert ask("hide", referees, "author") == 403
    assert (ask("hide", entrant, "name"), ask("show", entrant, "name")) == (200, 200)
    elsewhere = cast.tournament([entrant, guest.version])
    hidden_texts.hide(elsewhere.entries.get(version=entrant), ["name"], None, "Rude")
    assert ask("show", entrant, "name") == 400


def test_the_owner_of_a_hidden_name_is_told_and_chooses_another(cast, organiser, client):
    version = cast.version("Vile")
    tournament = cast.play(cast.tournament([version, cast.version(owner=cast.other)]))
    entry, owner = tournament.entries.get(version=version), client_of(cast.owner)

    act(
        organiser, tournament, f"entrants/{entry.pk}/hide/", parts=["name", "author"], reason="Rude"
    )

    told = owner.get("/my-bots/").text
    assert "has hidden your name" in told and "has hidden the name of one of your bots" in told
    assert can_log_in("Owner")
    assert "already exists" in sign_up(client, "OWNER").text
    assert cast.upload("vile").bot == version.bot
    with pytest.raises(RefusedError, match="has hidden this name"):
        managing.edit_bot(version.bot, name="VILE")
    assert "already exists" in owner.post("/account/name/", {"name": "owner"}).text

    managing.edit_bot(version.bot, name="Kind")
    owner.post("/account/name/", {"name": " Amina "})
    owner.post("/account/name/", {"name": "Again"})

    entry.refresh_from_db()
    assert (entry.name, entry.owner) == ("Kind", "Amina")
    assert "has hidden" not in owner.get("/my-bots/").text


def test_a_kept_name_is_hidden_without_touching_a_newer_one(cast):
    version = cast.version("Vile")
    tournament = cast.play(cast.tournament([version, cast.version()]))
    managing.edit_bot(version.bot, name="Kind")
    entry = tournament.entries.get(version=version)

    hidden_texts.hide(entry, ["name"], None, "Rude")
    entry.refresh_from_db()
    assert (entry.name, entry.bot.name) == (HiddenText.objects.get().stand_in, "Kind")

    hidden_texts.show(HiddenText.objects.get(), tournament, None)
    entry.refresh_from_db()
    assert (entry.name, entry.bot.name) == ("Vile", "Kind")


def test_closing_an_account_erases_what_was_put_aside(cast, client):
    version = cast.version(note="Vile")
    Bot.objects.update(description="Vile")
    tournament = cast.play(cast.tournament([version, cast.version(owner=cast.other)]))
    entry = tournament.entries.get(version=version)
    post(cast.organiser, tournament, "disqualify", version=version.pk, reason="Owner is rude")
    hidden_texts.hide(entry, ["author", "description"], cast.organiser.pk, "owner is rude")

    for user in list(User.objects.exclude(username="other")):
        close_account(user.pk)

    assert not HiddenText.objects.exists()
    assert {(line["by"], line["reason"]) for line in public_log(client, tournament)} == {
        (None, "… is rude")
    }


def test_the_bracket_marks_a_winner_that_is_disqualified(cast, client, organiser):
    knockout = cast.play(cast.tournament(2, format="single-elimination"))
    assert not read(client, knockout).one("#bracket").all(".note")

    winner = knockout.entries.get(seed=0)
    act(organiser, knockout, f"entrants/{winner.pk}/disqualify/", reason="Copied")

    assert read(client, knockout).one("#bracket").one(".won").texts(".note") == ["disqualified"]


def test_hiding_a_text_is_not_offered_for_a_house_bot(cast, organiser):
    tournament = cast.tournament([cast.version("Mine"), house_version("random", "awale")])

    offers = [
        text for text in read(organiser, tournament, "moderation/").texts("a") if "Hide" in text
    ]

    assert offers == ["Hide a text Mine"]
