"""The examples on the pages about rules, the protocol and records are true."""

import doctest
import json
import re

from aloka_engines.records.ogn import write_ogn
from aloka_engines.records.reading import read_records
from tests.support.parts import CHECKOUT
from tests.support.players import PipePlayer, ScriptedPlayer, referee


def blocks(page):
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```\w*\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_python_session_runs():
    outcome = doctest.testfile(str(CHECKOUT / "docs" / "rules.md"), False, encoding="utf-8")
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_the_transcript_is_what_the_referee_says():
    north = ScriptedPlayer("ready", "f +0.5 depth 9")
    referee(ScriptedPlayer("ready", "F"), north)
    assert north.transcript == blocks("protocol.md")[0].splitlines()


def test_the_small_bot_finishes_a_game():
    players = [PipePlayer(blocks("protocol.md")[1]) for _ in "SN"]
    try:
        assert referee(*players, "omweso").reason == "rules"
    finally:
        for player in players:
            player.restart()


def test_the_sample_records_are_what_we_write():
    json_text, ogn_text, _ = blocks("records.md")
    assert read_records(json_text.encode())[0].to_dict() == json.loads(json_text)
    assert write_ogn(read_records(ogn_text.encode())[0]) == ogn_text
