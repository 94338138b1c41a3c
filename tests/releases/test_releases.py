"""What any release has stored opens in this one. If these fail, mend the code, not the files."""

import json
from importlib.metadata import version

import pytest

from aloka_engines.records import GameRecord
from tests.support.recomputation import api_differences
from tests.support.releases import releases
from tests.support.servers import wait_for
from tests.support.site import Site
from tests.support.visits import log_in, source_of, visitor

each_release = pytest.mark.parametrize("release", releases(), ids=lambda r: r.folder.name)
KEEP_LOGS = {"ALOKA_KEEP_LOGS_DAYS": "36500"}


def test_this_release_has_left_its_files():
    assert version("aloka") in [release.folder.name for release in releases()]


@each_release
@pytest.mark.slow
def test_a_data_folder_opens(release, tmp_path, sandbox):
    site = Site(tmp_path, **KEEP_LOGS)
    release.unpack_data(site.data)
    with site:
        assert_is_the_same_site(site, release.facts)


@pytest.mark.slow
@each_release
def test_a_backup_opens_in_either_database(release, tmp_path, stack, sandbox):
    site = Site(tmp_path, **stack, **KEEP_LOGS)
    site.run("restore", release.backup)
    with site:
        assert_is_the_same_site(site, release.facts)


def assert_is_the_same_site(site, facts):
    account = facts["account"]
    assert site.get("me", account["token"])["name"] == account["name"]
    author = log_in(site, account["name"], account["password"])
    earlier_login = visitor(facts["session"])
    for upload in facts["uploads"]:
        assert site.get(f"versions/{upload['id']}")["status"] == upload["status"]
        assert source_of(site, earlier_login, upload).hex() == upload["source"]

    for old in facts["games"]:
        game = site.get(f"games/{old['id']}")
        assert game.items() >= old.items()
        end = GameRecord.from_dict(game).states()[-1]
        assert (end.result, list(end.scores)) == (old["result"], old["scores"])
    last = facts["games"][-1]
    seat = "N" if last["south"].startswith("house:") else "S"
    assert author.get(f"{site.url}/games/{last['id']}/").status_code == 200
    sent = author.get(f"{site.url}/games/{last['id']}/input-{seat}.txt").text
    assert sent.startswith(f"game awale {seat} ")

    for old in facts["finished"]:
        assert_holds(site.get(f"tournaments/{old['id']}")["standings"], old["standings"])
    assert_holds(site.get_all("ratings", ruleset="mweso"), facts["mweso_ratings"])

    for old in facts.get("answers", []):
        answer = json.dumps(site.get(old["route"], old["token"])).replace(site.url, "SITE")
        assert as_old_as(json.loads(answer), old["answer"]) == old["answer"], old["route"]
    for address, words in facts.get("pages", {}).items():
        assert words in author.get(site.url + address).text

    event = site.finished(facts["unfinished"])
    games = site.get_all("games", tournament=event["id"])
    assert [game["reason"] for game in games] == ["rules"] * facts["unfinished"]["games"]
    wait_for(lambda: not api_differences(site), "ratings that count old and new games")


def assert_holds(items, old_items):
    assert old_items
    assert as_old_as(items, old_items) == old_items


def as_old_as(new, old):
    """Without the fields that a later release has added."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: as_old_as(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(as_old_as, new, old))
    return new
