"""Every route, with what each kind of person gets. A third item is a JSON body.

`test_routes.py` tries them on a public site, and `test_leaks.py` in a private club. The names in
braces come from `route_world.py`.
"""

import json
import re
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

# What a visitor, another user, the owner and an organiser get. In a club, the last three are a
# classmate, a teammate of the author, and one of the staff.
OK, LOGIN, DENIED, HIDDEN = "ok", "login", 403, 404
ANYONE = (OK, OK, OK, OK)
USERS = (LOGIN, OK, OK, OK)
OWNER = (LOGIN, DENIED, OK, DENIED)
OWNER_UNSEEN = (LOGIN, HIDDEN, OK, HIDDEN)
OWNER_WITH_NO_BODY = (LOGIN, HIDDEN, 400, HIDDEN)
PLAYER = (HIDDEN, HIDDEN, OK, HIDDEN)
OWNER_AND_ORGANISERS = (LOGIN, DENIED, OK, OK)
ORGANISERS = (LOGIN, DENIED, DENIED, OK)
STAFF = (LOGIN, HIDDEN, HIDDEN, OK)
MEMBERS_API = (HIDDEN, OK, OK, OK)
TEAM = (LOGIN, HIDDEN, OK, OK)
TEAM_API = (HIDDEN, HIDDEN, OK, OK)
STAFF_API = (HIDDEN, HIDDEN, HIDDEN, OK)
ADMINS = (LOGIN, LOGIN, LOGIN, LOGIN)

PLACE = re.compile(r"\{(\w+)\}")

TERMS = {"name": "Open", "admission": "public"}
CHECK = {"opponent": "house:greedy", "games": 2, "pass_mark": 0.5, "points": 5}
TASK = {
    "club": "{club}",
    "name": "Task",
    "ruleset": "awale",
    "deadline": "2999-01-01T00:00Z",
    "checks": [CHECK],
}

ROUTES = [
    ("GET /", ANYONE),
    ("GET /healthz", ANYONE),
    ("GET /metrics", ANYONE),
    ("GET /status/", ANYONE),
    ("POST /status/retry/", ORGANISERS),
    ("POST /language/", ANYONE),
    ("GET /admin/", ADMINS),
    ("GET /learn/", ANYONE),
    ("GET /learn/first-bot/", ANYONE),
    ("GET /learn/starters/c.zip", ANYONE),
    ("GET /learn/rules/mweso/", ANYONE),
    ("GET /ratings/", ANYONE),
    ("GET /ratings/awale/", ANYONE),
    ("GET /bots/{bot}/", ANYONE),
    ("GET /bots/{house}/", ANYONE),
    ("GET /bots/{house}/opponents/", ANYONE),
    ("GET /bots/{bot}/opponents/", ANYONE),
    ("GET /bots/{bot}/versions/", ANYONE),
    ("GET /bots/{bot}/versions/1/source/", (DENIED, DENIED, OK, DENIED)),
    ("GET /bots/{bot}/compare/", (DENIED, DENIED, OK, DENIED)),
    ("POST /bots/{bot}/challenge/", USERS),
    ("GET /challenges/new/", USERS),
    ("GET /challenges/new/?version={version}", OWNER_UNSEEN),
    ("GET /challenges/new/?opponent={rival}", USERS),
    ("POST /challenges/new/", USERS),
    ("POST /challenges/{test}/stop/", OWNER_AND_ORGANISERS),
    ("GET /bots/{bot}/costly-moves/", OWNER),
    ("POST /bots/{bot}/analyse/", OWNER),
    ("GET /my-bots/", USERS),
    ("GET /my-bots/upload/", USERS),
    ("GET /my-bots/upload/?bot={bot}", USERS),
    ("GET /my-bots/upload/?club={club}", USERS),
    ("POST /my-bots/upload/", USERS),
    ("GET /my-bots/{bot}/", OWNER),
    ("POST /my-bots/{bot}/", OWNER),
    ("POST /my-bots/{bot}/retire/", OWNER),
    ("GET /my-bots/{bot}/delete/", OWNER),
    ("POST /my-bots/{bot}/delete/", OWNER),
    ("GET /my-bots/{bot}/versions/1/", OWNER_AND_ORGANISERS),
    ("POST /my-bots/{bot}/versions/1/activate/", OWNER),
    ("POST /my-bots/{bot}/versions/1/note/", OWNER),
    ("GET /editor/", ANYONE),
    ("GET /editor/?club={club}", ANYONE),
    ("POST /editor/", USERS),
    ("GET /editor/?version={version}", OWNER_UNSEEN),
    ("GET /editor/ace/1/ext-modelist.js", ANYONE),
    ("GET /editor/{draft}/", OWNER_UNSEEN),
    ("GET /editor/{draft}/draft.zip", OWNER_UNSEEN),
    ("POST /editor/{draft}/delete/", OWNER_UNSEEN),
    ("POST /editor/{draft}/save/", OWNER_WITH_NO_BODY),
    ("POST /editor/{draft}/files/", OWNER_WITH_NO_BODY),
    ("POST /editor/{draft}/runs/", OWNER_WITH_NO_BODY),
    ("GET /editor/{draft}/runs/{run}/", OWNER_UNSEEN),
    ("POST /editor/{draft}/runs/{run}/stop/", OWNER_UNSEEN),
    ("POST /editor/{draft}/submit/", OWNER_WITH_NO_BODY),
    ("GET /editor/{draft}/versions/{version}/", OWNER_UNSEEN),
    ("GET /games/", ANYONE),
    ("GET /games/?bot={bot}", ANYONE),
    ("GET /games/?bot={house}", ANYONE),
    ("GET /games/?bot={house}&opponent={bot}", ANYONE),
    ("GET /games/?result=S", ANYONE),
    ("GET /games/{game}/", ANYONE),
    ("GET /games/{game}/analysis/", ANYONE),
    ("POST /games/{game}/analysis/", ANYONE),
    ("GET /games/{game}/game.jsonl", ANYONE),
    ("GET /games/{game}/game.ogn", ANYONE),
    ("GET /games/{game}/input-{seat}.txt", (DENIED, DENIED, OK, OK)),
    ("GET /matches/{match}/", ANYONE),
    ("GET /matches/{test}/", ANYONE),
    ("GET /matches/{match}/updates/", ANYONE),
    ("GET /matches/{live_match}/live/", ANYONE),
    ("GET /matches/{live_match}/live/moves/", ANYONE),
    ("GET /analysis/", ANYONE),
    ("GET /analysis/?moves=<img+src=x>", (400,) * 4),
    ("GET /analysis/frames/?moves=A", ANYONE),
    ("POST /analysis/chances/", ANYONE),
    ("GET /play/", ANYONE),
    ("GET /play/{human_game}/", PLAYER),
    ("GET /play/{human_game}/moves/", PLAYER),
    ("POST /play/{human_game}/hint/", (HIDDEN, HIDDEN, 409, HIDDEN)),
    ("POST /play/{human_game}/take-back/", (HIDDEN, HIDDEN, 409, HIDDEN)),
    ("GET /play/{human_game}/review/", PLAYER),
    ("POST /play/{human_game}/analysis/", PLAYER),
    ("POST /play/{human_game}/resign/", PLAYER),
    ("POST /play/{human_game}/retry/", PLAYER),
    ("GET /tournaments/", ANYONE),
    ("GET /tournaments/new/", ORGANISERS),
    ("GET /tournaments/new/?club={club}", ORGANISERS),
    ("POST /tournaments/new/", ORGANISERS),
    ("GET /tournaments/{open}/", ANYONE),
    ("GET /tournaments/{running}/", ANYONE),
    ("GET /tournaments/{finished}/", ANYONE),
    ("GET /tournaments/{running}/updates/", ANYONE),
    ("GET /tournaments/{running}/updates/?seen=0", ANYONE),
    ("GET /tournaments/{finished}/game/?match={match}&game=1&seen=0", ANYONE),
    ("GET /tournaments/{running}/game/?match={live_match}&game=1&seen=0", ANYONE),
    ("GET /tournaments/{running}/panel/", ANYONE),
    ("GET /tournaments/{running}/projector/", ANYONE),
    ("GET /tournaments/{running}/projector/updates/", ANYONE),
    ("GET /tournaments/{running}/find/?q=img", ANYONE),
    ("GET /tournaments/{running}/standings.csv", ANYONE),
    ("GET /tournaments/{running}/games.json", ANYONE),
    ("GET /tournaments/{running}/games.csv", ANYONE),
    ("GET /tournaments/{running}/games.zip", ANYONE),
    ("GET /tournaments/{running}/entrants/{playing_entry}/", ANYONE),
    ("POST /tournaments/{open}/enter/", USERS),
    ("POST /tournaments/{open}/entrants/{entry}/withdraw/", OWNER_AND_ORGANISERS),
    ("GET /tournaments/{open}/entrants/", ORGANISERS),
    ("POST /tournaments/{open}/entrants/", ORGANISERS),
    ("GET /tournaments/{open}/edit/", ORGANISERS),
    ("POST /tournaments/{open}/edit/", ORGANISERS),
    ("POST /tournaments/{open}/start/", ORGANISERS),
    ("POST /tournaments/{open}/start-now/", ORGANISERS),
    ("POST /tournaments/{running}/pause/", ORGANISERS),
    ("POST /tournaments/{paused}/resume/", ORGANISERS),
    ("POST /tournaments/{running}/cancel/", ORGANISERS),
    ("POST /tournaments/{running}/entrants/{playing_entry}/disqualify/", ORGANISERS),
    ("GET /tournaments/{running}/faults/", ORGANISERS),
    ("POST /tournaments/{running}/retry/", ORGANISERS),
    ("POST /tournaments/{finished}/again/", ORGANISERS),
    ("POST /tournaments/{finished}/rate/", ORGANISERS),
    ("POST /tournaments/{finished}/unrate/", ORGANISERS),
    ("GET /clubs/", ANYONE),
    ("GET /clubs/new/", ORGANISERS),
    ("POST /clubs/new/", ORGANISERS),
    ("GET /clubs/join/{join_code}/", ANYONE),
    ("POST /clubs/join/{join_code}/", ANYONE),
    ("GET /clubs/{club}/", USERS),
    ("GET /clubs/{club}/ratings/", USERS),
    ("GET /clubs/{club}/members/", USERS),
    ("GET /clubs/{club}/leave/", USERS),
    ("POST /clubs/{club}/leave/", USERS),
    ("GET /clubs/{club}/members/{member}/", STAFF),
    ("POST /clubs/{club}/members/{member}/", STAFF),
    ("GET /clubs/{club}/members/{member}/remove/", STAFF),
    ("POST /clubs/{club}/members/{member}/remove/", STAFF),
    ("GET /clubs/{club}/settings/", STAFF),
    ("POST /clubs/{club}/settings/", STAFF),
    ("GET /clubs/{club}/erase/", STAFF),
    ("POST /clubs/{club}/erase/", STAFF),
    ("GET /clubs/{club}/roster/", STAFF),
    ("POST /clubs/{club}/roster/", STAFF),
    ("GET /clubs/{club}/roster/review/", STAFF),
    ("POST /clubs/{club}/roster/review/", STAFF),
    ("GET /clubs/{club}/invitations/", STAFF),
    ("GET /clubs/{club}/invitations/sheet/", STAFF),
    ("POST /clubs/{club}/members/add/", STAFF),
    ("POST /clubs/{club}/members/{member}/match/", STAFF),
    ("POST /clubs/{club}/teams/", STAFF),
    ("POST /clubs/{club}/teams/draw/", STAFF),
    ("POST /clubs/{club}/join-link/", STAFF),
    ("POST /clubs/{club}/archive/", STAFF),
    ("POST /clubs/{club}/reopen/", STAFF),
    ("POST /clubs/{club}/invitations/mail/", STAFF),
    ("POST /clubs/{club}/invitations/{invited}/mail/", STAFF),
    ("POST /clubs/{club}/invitations/{invited}/renew/", STAFF),
    ("POST /clubs/{club}/copy/", STAFF),
    ("GET /clubs/{club}/assignments/", USERS),
    ("GET /clubs/{club}/assignments/new/", STAFF),
    ("POST /clubs/{club}/assignments/new/", STAFF),
    ("GET /clubs/{club}/assignments/odds/", STAFF),
    ("GET /clubs/{club}/grades.csv", STAFF),
    ("GET /clubs/{club}/grades.xlsx", STAFF),
    ("GET /assignments/{assignment}/", USERS),
    ("POST /assignments/{assignment}/hand-in/", USERS),
    ("GET /assignments/{assignment}/edit/", STAFF),
    ("POST /assignments/{assignment}/edit/", STAFF),
    ("POST /assignments/{assignment}/delete/", STAFF),
    ("GET /assignments/{assignment}/grades/", STAFF),
    ("GET /assignments/{assignment}/grades.csv", STAFF),
    ("GET /assignments/{assignment}/grades.xlsx", STAFF),
    ("GET /assignments/{assignment}/grades/{member}/", STAFF),
    ("POST /assignments/{assignment}/grades/{member}/", STAFF),
    ("POST /assignments/{assignment}/grade-again/", STAFF),
    ("POST /assignments/{assignment}/held/retry/", STAFF),
    ("POST /assignments/{assignment}/held/{result}/", STAFF),
    ("GET /assignments/{assignment}/sources/", STAFF),
    ("GET /assignments/{assignment}/sources.zip", STAFF),
    ("GET /assignments/{assignment}/similarity/", STAFF),
    ("GET /assignments/{assignment}/similarity/{handed}/{alike}/", STAFF),
    ("GET /submissions/{submission}/", TEAM),
    ("GET /submissions/{submission}/source/", STAFF),
    ("GET /games/{graded_game}/", TEAM_API),
    ("GET /games/{graded_game}/game.jsonl", TEAM_API),
    ("GET /matches/{graded_match}/", TEAM_API),
    ("GET /matches/{graded_match}/live/moves/?game=1", TEAM_API),
    ("GET /account/", USERS),
    ("GET /account/delete/", USERS),
    ("GET /account/tokens/", USERS),
    ("POST /account/tokens/{token}/revoke/", OWNER_UNSEEN),
    ("GET /account/invitations/", ORGANISERS),
    ("POST /account/invitations/{invitation}/revoke/", ORGANISERS),
    ("GET /account/join/{invitation_code}/", ANYONE),
    ("GET /account/signup/", ANYONE),
    ("GET /account/login/", ANYONE),
    ("GET /account/logout/", ANYONE),
    ("GET /account/disabled/", ANYONE),
    ("GET /account/password/change/", USERS),
    ("GET /account/password/set/", USERS),
    ("GET /account/password/reset/", ANYONE),
    ("GET /account/password/reset/sent/", ANYONE),
    ("GET /account/password/reset/1-expired/", ANYONE),
    # No provider is set, and nobody is signing up.
    ("POST /account/with/oidc/", (HIDDEN,) * 4),
    ("GET /account/with/oidc/callback/", (HIDDEN,) * 4),
    ("POST /account/with/oidc/connect/", (LOGIN, HIDDEN, HIDDEN, HIDDEN)),
    ("POST /account/with/oidc/disconnect/", (LOGIN, HIDDEN, HIDDEN, HIDDEN)),
    ("GET /account/choose-name/", (LOGIN,) * 4),
    ("GET /api/v1/", (HIDDEN,) * 4),
    ("GET /api/v1/nothing", (HIDDEN,) * 4),
    ("GET /api/v1/docs", ANYONE),
    ("GET /api/v1/openapi.json", ANYONE),
    ("GET /api/v1/me", USERS),
    ("GET /api/v1/bots", ANYONE),
    ("GET /api/v1/bots?club={club}", MEMBERS_API),
    ("GET /api/v1/bots?owner={author}&shared=true", ANYONE),
    ("GET /api/v1/bots/{bot}/versions", ANYONE),
    ("POST /api/v1/challenges", OWNER, {"version": "{version}", "opponent": "{rival}"}),
    ("GET /api/v1/challenges/{test}", ANYONE),
    ("POST /api/v1/challenges/{test}/stop", OWNER_AND_ORGANISERS),
    ("POST /api/v1/versions", (LOGIN, 422, 422, 422)),
    ("GET /api/v1/versions/{version}", ANYONE),
    ("GET /api/v1/tournaments", ANYONE),
    ("POST /api/v1/tournaments", ORGANISERS, TERMS),
    ("POST /api/v1/tournaments", ORGANISERS, TERMS | {"club": "{club}"}),
    ("GET /api/v1/tournaments/{running}", ANYONE),
    ("POST /api/v1/tournaments/{empty}/entries", OWNER, {"bot_id": "{bot}"}),
    ("POST /api/v1/tournaments/{open}/start", ORGANISERS),
    ("POST /api/v1/tournaments/{running}/pause", ORGANISERS),
    ("POST /api/v1/tournaments/{paused}/resume", ORGANISERS),
    ("POST /api/v1/tournaments/{running}/cancel", ORGANISERS),
    ("POST /api/v1/tournaments/{finished}/rate", ORGANISERS),
    ("POST /api/v1/tournaments/{finished}/unrate", ORGANISERS),
    ("GET /api/v1/matches?tournament={running}", ANYONE),
    ("GET /api/v1/matches/{match}", ANYONE),
    ("GET /api/v1/games", ANYONE),
    ("GET /api/v1/games?bot={bot}&outcome=lost", ANYONE),
    ("GET /api/v1/games?bot={house}", ANYONE),
    ("GET /api/v1/games?version={version}", ANYONE),
    ("GET /api/v1/games?match={match}", ANYONE),
    ("GET /api/v1/games?tournament={finished}", ANYONE),
    ("GET /api/v1/games?ruleset=awale", ANYONE),
    ("GET /api/v1/games/{game}", ANYONE),
    ("GET /api/v1/games/{game}/logs", USERS),
    ("GET /api/v1/games/{game}/analysis", ANYONE),
    ("POST /api/v1/games/{game}/analysis", USERS),
    ("GET /api/v1/ratings", ANYONE),
    ("GET /api/v1/ratings?all=true", ANYONE),
    ("GET /api/v1/ratings?club={club}", MEMBERS_API),
    ("GET /api/v1/assignments", ANYONE),
    ("POST /api/v1/assignments", ORGANISERS, TASK),
    ("GET /api/v1/assignments/{assignment}", MEMBERS_API),
    ("POST /api/v1/assignments/{assignment}/submissions", OWNER, {"version": "{handed}"}),
    ("GET /api/v1/assignments/{assignment}/grades", STAFF_API),
    ("GET /api/v1/assignments/{assignment}/similarity", STAFF_API),
    ("GET /api/v1/submissions/{submission}", TEAM_API),
    ("GET /api/v1/games/{graded_game}", TEAM_API),
    ("GET /api/v1/games?match={graded_match}", TEAM_API),
    ("GET /api/v1/clubs", ANYONE),
    ("POST /api/v1/clubs", ORGANISERS, {"name": "Another"}),
    ("GET /api/v1/clubs/{club}", MEMBERS_API),
    ("GET /api/v1/clubs/{club}/members", STAFF_API),
    ("POST /api/v1/clubs/{club}/members", ORGANISERS, {"user": "{author}"}),
    ("POST /api/v1/clubs/{club}/roster", (LOGIN, 422, 422, 422)),
]


def body_of(line, names):
    """As arguments for a test client."""
    if not line[2:]:
        return {}
    data = PLACE.sub(lambda place: str(names[place[1]]), json.dumps(line[2]))
    return {"data": data, "content_type": "application/json"}


def verdict(status, location):
    if status == 401 or "/login/" in location:
        return LOGIN
    return OK if status < 400 else status


def missing_routes(names):
    def routes(resolver, prefix=""):
        for pattern in resolver.url_patterns:
            route = prefix + str(pattern.pattern).removeprefix("^")
            if not isinstance(pattern, URLResolver):
                yield route
            elif pattern.namespace != "admin":  # One guard stands before all of Django's admin.
                yield from routes(pattern, route)

    paths = (urlsplit(line[0].split()[1].format(**names)).path for line in ROUTES)
    return set(routes(get_resolver())) - {resolve(path).route for path in paths}


def due_in_a_club(line):
    """For the classmate, the teammate and the staff, when none of them is an organiser."""
    return (HIDDEN, HIDDEN, DENIED) if line[0].endswith("/copy/") else line[1][1:]
