"""A keyed worker's real client, which calls the site's real routes inside the test's process."""

from types import SimpleNamespace

import pytest
from django.test import Client as Browser

from aloka.keyed_worker.client import Client, claim_request
from aloka_engines.referee.game import Side, play_game
from aloka_engines.referee.pairs import plan_pair
from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.jobs.presence import Presence
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.keyed import keys
from aloka_tournaments.keyed.protocol import SiteRefusalError, decode, encode
from aloka_tournaments.orders.errands import ERRANDS
from tests.support.players import FirstMovePlayer

PYTHON = {"python": {"title": "Python", "version": "3.11", "flags": ""}}


class KeyHolder(Client):
    def __init__(self, name, cores=None):
        super().__init__("http://testserver", keys.issue(name, cores))
        self.key = keys.named(name)
        self.headers = self._http.headers
        self._http = SimpleNamespace(request=self._request)

    def _request(self, method, url, data, **options):
        headers = {name: self.headers[name] for name in ("Authorization", "Aloka-Release")}
        browser = Browser(enforce_csrf_checks=True)
        answer = browser.generic(method, url, data or b"", "application/json", headers=headers)
        return SimpleNamespace(
            status_code=answer.status_code,
            headers=answer.headers,
            content=answer.getvalue(),
            json=answer.json,
        )

    def take(self, job):
        """Its token and order. None if the site gives none."""
        grant = self.claim(request_for(job))
        return grant and SimpleNamespace(**vars(grant) | {"order": self.order_of(grant)})

    def order_of(self, grant):
        return decode(ERRANDS[grant.errand].order, grant.order)

    def play(self, job, pairs=1):
        taken = self.take(job)
        self.deliver(taken.token, encode(honest_games(taken.order, pairs)))


def request_for(job):
    job.refresh_from_db()
    return claim_request(kind_of(type(job)).task, str(job.pk), job.token)


def presence(cores=2, slots=2, name="host:1", toolchains=PYTHON):
    return Presence(cores, slots, "bubblewrap", toolchains, name, f"machine of {name}")


def honest_games(order, pairs=1, player=FirstMovePlayer):
    """By the real referee."""
    terms, games = order.settings, []
    lines, plies = terms.openings(["aloka"])
    for pair in range(order.first_pair, order.first_pair + pairs):
        for setup, first_is_south in plan_pair(
            terms.ruleset, terms.time_control, terms.seed, pair, plies, lines
        ):
            bots = (order.first, order.second)[:: 1 if first_is_south else -1]
            record = play_game(setup, *(Side(bot.name, player()) for bot in bots))
            games.append(PlayedGame(record, first_is_south, {"S": "", "N": ""}, {"S": "", "N": ""}))
    return games


def refusal(call, *arguments, **options):
    with pytest.raises(SiteRefusalError) as caught:
        call(*arguments, **options)
    return caught.value
