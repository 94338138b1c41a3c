from aloka_tournaments.events import starting
from tests.support.route_lists import ORGANISERS

ROUTES = [("POST /tournaments/{presented}/ceremony/", ORGANISERS)]


def add_names(world):
    return {"presented": starting.start(world.event(world.field, hidden=True)).pk}
