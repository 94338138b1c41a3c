from tests.support.route_lists import ANYONE

ROUTES = [
    ("GET /embed/tournaments/{running}/", ANYONE),
    ("GET /embed/tournaments/{open}/", ANYONE),
    ("GET /embed/tournaments/{running}/?view=standings", ANYONE),
    ("GET /embed/tournaments/{running}/updates/", ANYONE),
    ("GET /embed/games/{game}/", ANYONE),
    ("GET /games/{game}/board.png", ANYONE),
    ("GET /matches/{match}/board.png", ANYONE),
    ("GET /tournaments/{running}/board.png", ANYONE),
    ("GET /learn/rules/mweso/board.png", ANYONE),
]
