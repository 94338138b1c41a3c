"""The demo's contest: two groups, then a final. It is short, so that it is the first to end."""

from collections.abc import Sequence
from datetime import datetime

from aloka_tournaments.events.front_pages import write_front_page
from aloka_tournaments.events.setting_up import create_tournament
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.models import Version

_RULES = """\
1. The bots play Awalé, with 100 ms for each move.
2. They are split into **two groups**. Each bot meets the others of its group.
3. The first two of each group go on to the **finals**, with the same versions.

This contest is an example. An organiser writes this text in Markdown.
"""
_PRIZES = """\
| Place | Prize |
|---|---|
| 1 | A carved board |
| 2 | A bag of 48 seeds |
| 3 | A round of applause |
"""


def add_contest(versions: Sequence[Version], deadline: datetime) -> None:
    groups = create_tournament(
        None, Terms("Calabash groups", options={"groups": 2}, deadline=deadline), versions
    )
    finals = Terms(
        "Calabash finals",
        format="single-elimination",
        options={"third_place": True},
        previous_id=groups.pk,
        advance=4,
        starts_after_previous=True,
    )
    create_tournament(None, finals)
    write_front_page(groups, name="The Golden Calabash", rules=_RULES, prizes=_PRIZES)
