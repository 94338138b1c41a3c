"""More lines of the route table, a file for each subject. `routes.py` finds them all.

A file has a list `ROUTES`. If its lines need more ids, it also has a function `add_names(world)`
that returns them. `route_world.make_activity` calls it, and says what `world` holds.
"""

import importlib
import pkgutil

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


def subjects():
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return [importlib.import_module(f"{__name__}.{name}") for name in names]
