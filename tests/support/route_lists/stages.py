from tests.support.route_lists import ORGANISERS

ROUTES = [
    ("GET /tournaments/{open}/seeds/", ORGANISERS),
    ("POST /tournaments/{open}/seeds/", ORGANISERS),
]
