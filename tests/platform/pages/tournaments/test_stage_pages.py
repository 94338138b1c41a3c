import csv

import pytest

from aloka_tournaments.events import life_cycle, starting
from aloka_tournaments.models import Tournament
from tests.support.cast import always_draw
from tests.support.event_pages import FORM, act, parse, read, url
from tests.support.people import client_of
from tests.support.stages import ranking, stage_after, swept

NEW = "/tournaments/new/"


@pytest.fixture
def organiser(cast):
    return client_of(cast.organiser)


def marked(part, name):
    return [row.one(".name").text for row in part.all(f".{name}")]


def test_each_group_has_a_table_with_its_cut_and_ties_are_explained(cast, client):
    groups = cast.tournament(5, groups=2)
    stage_after(cast, groups, 3)
    assert "If it ended now" in read(client, groups).one("#cut").text
    assert not read(client, groups).all("#ties")
    cast.play(groups, judge=always_draw)

    for path in ("", "projector/"):
        page = read(client, groups, path)
        first, second = page.one("#group-A"), page.one("#group-B")
        assert first.texts(".name") == ["bot-1", "bot-4", "bot-5"]
        assert (marked(first, "advances"), marked(first, "above-cut")) == (["bot-1"], ["bot-1"])
        assert marked(second, "advances") == ["bot-2", "bot-3"]
        assert page.one("#ties").texts("li") == [
            "Group A. Level on points: bot-1, bot-4, bot-5. bot-1 advances ahead of bot-4 as the "
            "higher seed.",
            "Level on place in their groups: bot-3, bot-4. bot-3 advances ahead of bot-4 as the "
            "higher seed.",
        ]
    assert marked(read(client, groups).one("#standings"), "above-cut") == ["bot-3"]
    rows = csv.DictReader(client.get(url(groups, "standings.csv")).text.splitlines())
    assert [row["group"] + row["place_in_group"] for row in rows] == ["A1", "B1", "B2", "A2", "A3"]


@pytest.mark.slow
def test_many_groups_come_a_page_at_a_time(cast, client):
    groups = cast.tournament(68, groups=34)

    assert len(read(client, groups).one("#groups").all("table")) == 32
    assert read(client, groups, "?part=9").one("#groups").texts("h2") == ["Group AG", "Group AH"]


def test_the_simple_form_folds_stages_away_and_a_next_stage_unfolds_them(cast, organiser):
    heats = cast.tournament(8, time_control="1ms")
    assert "open" not in read(organiser, NEW).one("#contest-options").attributes

    address = read(organiser, heats).one("#next-stage").attributes["href"]
    form = read(organiser, address)
    assert "open" in form.one("#contest-options").attributes
    proposed = [form.one(f"#id_{name}").attributes["value"] for name in ("advance", "time_control")]
    assert proposed == ["4", "1ms"]

    sent = {"previous": heats.pk, "advance": 4, "keeps_versions": "False", "hidden": "on"}
    unseen = {"admission": "public", "entrants": [heats.entries.first().version_id]}
    page = act(organiser, address, "", **FORM | sent | unseen)

    assert "The first 4 of the previous stage" in page.one("#summary").text
    final = heats.next_stages.get()
    assert (final.keeps_versions, final.hidden, final.entries.count()) == (False, True, 0)
    assert "Next stage: Class Cup" in read(organiser, heats).one("#stage-links").text


def test_a_page_names_what_stops_its_stage_and_the_form_fixes_it(cast, client, organiser):
    heats, other = cast.tournament(2), cast.play(cast.tournament(3, name="Other"))
    final = stage_after(cast, heats)
    assert not parse(client.get(url(final))).all("#stage-problem")
    life_cycle.cancel(heats)

    swept(final)
    assert "was cancelled" in read(client, final).one("#stage-problem").text
    for previous, advance, cause in (
        (heats, 2, "was cancelled"),
        (final, 2, "loop"),
        (other, 4, "is only 3"),
    ):
        form = act(organiser, final, "edit/", **FORM, previous=previous.pk, advance=advance)
        assert cause in form.one("#contest-options").text

    page = act(organiser, final, "edit/", **FORM, previous=other.pk, advance=3)
    assert (len(page.one("#entrants").all("li")), page.all("#stage-problem")) == (3, [])


def test_a_stage_stays_in_its_club(cast, course, organiser):
    private, public = course.tournament(), cast.tournament(2)
    teacher = client_of(course.teacher)

    assert organiser.get(f"{NEW}?previous={private.pk}").status_code == 404
    assert teacher.get(f"{NEW}?previous={public.pk}").status_code == 403
    refused = act(organiser, NEW, "", **FORM | {"name": "X"}, previous=private.pk, advance=2)
    assert private.name not in refused.text
    assert Tournament.objects.count() == 2

    act(teacher, f"{NEW}?previous={private.pk}", "", **FORM, previous=private.pk, advance=2)
    cast.play(private)
    assert starting.start(private.next_stages.get()).club == course.club


def test_the_organiser_puts_the_listed_seeds_in_order(cast, organiser):
    tournament = cast.tournament(5, start=False, seeding="listed")
    address = read(organiser, tournament).one("#seeds").attributes["href"]
    keys = [str(entry.pk) for entry in tournament.entries.order_by("pk")]

    def send(*places):
        return act(organiser, address, "", **dict(zip(keys, places, strict=True)))

    assert "Nothing was saved" in send(1, 2, "third", 4, 0).text
    order = ["bot-5", "bot-2", "bot-3", "bot-1", "bot-4"]
    assert send(4, 2, "", 4, 1).one(".seed-list").texts("label") == order
    assert ranking(starting.start(tournament)) == order
    assert "no longer open" in send(1, 2, 3, 4, 5).text


def test_a_later_stage_is_coming_wherever_it_is_shown(cast, client):
    heats = cast.tournament(2, start=False)
    final = stage_after(cast, heats)

    assert read(client, heats).one("#summary").texts(".badge") == ["Open"]
    assert read(client, final).one("#summary").texts(".badge") == ["Coming"]
    assert read(client, "/tournaments/").texts(".badge") == ["Coming", "Open"]


def test_the_summary_names_groups_and_required_sources_before_the_start(cast, client):
    plain = cast.tournament([], start=False, admission="public")
    strict = cast.tournament([], start=False, admission="public", groups=2, requires_sources=True)

    for fact in ("2 groups", "requires sources"):
        assert fact in read(client, strict).one("#summary").text
        assert fact not in read(client, plain).one("#summary").text
