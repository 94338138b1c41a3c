from aloka_tournaments.events import starting
from tests.support.route_lists import ANYONE, HIDDEN, OK, ORGANISERS

MANAGERS_API = (HIDDEN, HIDDEN, HIDDEN, OK)

ROUTES = [
    ("GET /tournaments/{hidden}/", ANYONE),
    ("GET /tournaments/{hidden}/hidden/updates/", ORGANISERS),
    ("GET /tournaments/{hidden}/hidden/controls/", ORGANISERS),
    ("POST /tournaments/{hidden}/reveal/", ORGANISERS),
    ("GET /matches/{hidden_match}/", MANAGERS_API),
    ("GET /games/{hidden_game}/", MANAGERS_API),
    ("POST /api/v1/tournaments/{hidden}/reveal", ORGANISERS, {"round": 1}),
]


def add_names(world):
    event = world.event(world.field, format="single-elimination", hidden=True)
    game = world.cast.play(starting.start(event)).games.first()
    return {"hidden": event.pk, "hidden_match": game.match_id, "hidden_game": game.pk}
