"""Do pages and lists stay quick as a site grows from 100,000 games to a million?"""

import argparse
import os
import sys
import tempfile
import time
from statistics import quantiles

from aloka.cli.site.startup import open_site
from benchmarks.stacks import add_stack_option, stack_settings
from tests.support.site import Site

TARGET_MS = 100
TARGET_GROWTH = 2


def paths(crowd, games):
    bot, rival = (version.bot_id for version in crowd.versions[:2])
    events = [tournament.pk for tournament in crowd.tournaments]
    return {
        "home": "/",
        "tournaments": "/tournaments/",
        **{event.format: event.get_absolute_url() for event in crowd.tournaments},
        "new tournament": "/tournaments/new/",
        "match": "/matches/1/",
        "replay": "/games/1/",
        "ratings": "/ratings/awale/",
        "ratings, searched": "/ratings/awale/?q=bot-1",
        "bot": f"/bots/{bot}/",
        "opponents": f"/bots/{bot}/opponents/",
        "my bots": "/my-bots/",
        "my bot": f"/my-bots/{bot}/",
        "upload": "/my-bots/upload/",
        "games": "/games/",
        "games, far back": f"/games/?before={games // 2}",
        "games of a bot": f"/games/?bot={bot}",
        "losses to a rival": f"/games/?bot={bot}&opponent={rival}&result=loss",
        "games, rare reason": "/games/?reason=memory",
        "games, other ruleset": "/games/?ruleset=mweso",
        "play": "/play/",
        "status": "/status/",
        "metrics": "/metrics",
        "API games": "/api/v1/games",
        "API games, far on": f"/api/v1/games?after={games // 2}",
        "API games of a ruleset": "/api/v1/games?ruleset=mweso",
        "API games of an event": f"/api/v1/games?tournament={events[1]}",
        "API games of a bot": f"/api/v1/games?bot={bot}&after={games // 20}",
        "API losses of a version": f"/api/v1/games?version={crowd.versions[0].pk}&outcome=lost",
        "API losses in an event": f"/api/v1/games?bot={bot}&outcome=lost&tournament={events[1]}",
        "API matches": f"/api/v1/matches?tournament={events[1]}",
        "API tournament": f"/api/v1/tournaments/{events[2]}",
        "API ratings": "/api/v1/ratings?ruleset=awale",
    }


def p95_ms(site, path, requests):
    def fetch():
        began = time.perf_counter()
        response = site.http.get(site.url + path, allow_redirects=False)
        assert response.status_code == 200, (path, response.status_code)
        return 1000 * (time.perf_counter() - began)

    fetch()  # Compiles its templates.
    return quantiles([fetch() for _ in range(requests)], n=20, method="inclusive")[-1]


def measure(site, sizes, requests):
    os.environ.update(site.environment)
    open_site()
    from django.test import Client

    from benchmarks.crowded_site import CrowdedSite

    crowd = CrowdedSite()
    # The heaviest reader: an organiser who also owns a bot.
    crowd.cast.owner.is_organiser = True
    crowd.cast.owner.save()
    browser = Client()
    browser.force_login(crowd.cast.owner)
    site.http.cookies.update({name: cookie.value for name, cookie in browser.cookies.items()})
    site.wait_until_up(site.spawn("web", "--port", str(site.port)))
    for games in sizes:
        crowd.grow_to(games)
        os.sync()
        yield {name: p95_ms(site, path, requests) for name, path in paths(crowd, games).items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--requests", type=int, default=60, help="of each page, at each size")
    add_stack_option(parser)
    options = parser.parse_args()
    sizes = (options.games // 10, options.games)

    with tempfile.TemporaryDirectory() as folder, stack_settings(options.stack) as settings:
        site = Site(folder, **settings)
        try:
            small, large = measure(site, sizes, options.requests)
        finally:
            site.stop()

    print(f"{'p95 in ms, with games':<26}{sizes[0]:>10}{sizes[1]:>10}")
    for name in small:
        print(f"{name:<26}{small[name]:>10.1f}{large[name]:>10.1f}")
    slowest, growth = max(large.values()), max(large[name] / small[name] for name in small)
    met = slowest < TARGET_MS and growth <= TARGET_GROWTH
    print(
        f"Slowest {slowest:.0f} ms, most growth {growth:.2f} times; target under {TARGET_MS} ms "
        f"and within {TARGET_GROWTH} times: {'met' if met else 'MISSED'}"
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
