"""Disqualifying, hiding texts, helpers, the public log, and a tournament's sources."""

from aloka_tournaments.events import starting
from aloka_tournaments.events.entrants import disqualifying, entries
from aloka_tournaments.models import SimilarityReport
from aloka_tournaments.moderation import hidden_texts
from tests.support.route_lists import ANYONE, DENIED, OK, ORGANISERS, USERS

_JUDGED = "/tournaments/{judged}"
_API = "/api/v1/tournaments/{judged}"
_TEXTS = {"version": "{rival}", "reason": "Rude", "parts": ["comments"]}

ROUTES = [
    (f"GET {_JUDGED}/log/", ANYONE),
    (f"GET {_JUDGED}/moderation/", ORGANISERS),
    (f"POST {_JUDGED}/helpers/", ORGANISERS),
    (f"POST {_JUDGED}/helpers/0/remove/", ORGANISERS),
    (f"GET {_JUDGED}/entrants/{{judged_entry}}/disqualify/", ORGANISERS),
    (f"GET {_JUDGED}/entrants/{{judged_entry}}/hide/", ORGANISERS),
    (f"GET {_JUDGED}/entrants/{{disqualified}}/reinstate/", ORGANISERS),
    (f"POST {_JUDGED}/hidden-texts/{{hidden_text}}/show/", ORGANISERS),
    (f"GET {_JUDGED}/sources/", ORGANISERS),
    (f"GET {_JUDGED}/sources.zip", ORGANISERS),
    (f"GET {_JUDGED}/sources/{{version}}/", ORGANISERS),
    (f"GET {_JUDGED}/similarity/", ORGANISERS),
    (f"GET {_JUDGED}/similarity/{{version}}/{{rival}}/", ORGANISERS),
    ("GET /account/name/", USERS),
    (f"GET {_API}/log", ANYONE),
    (f"GET {_API}/similarity", (DENIED, DENIED, DENIED, OK)),
    (f"POST {_API}/disqualify", ORGANISERS, {"version": "{version}", "reason": "Copied"}),
    (f"POST {_API}/reinstate", ORGANISERS, {"version": "{rival}", "reason": "A mistake"}),
    (f"POST {_API}/hide", ORGANISERS, _TEXTS),
    (f"POST {_API}/show", ORGANISERS, _TEXTS),
    (f"POST {_API}/add-helper", ORGANISERS, {"user": "{author}"}),
    (f"POST {_API}/remove-helper", ORGANISERS, {"user": "{author}"}),
]


def add_names(world):
    mine, rival = world.field[:2]
    judged = world.event([], admission="public", requires_sources=True, rated=False)
    own, other = (entries.enter(judged, each.bot, shares_source=True) for each in (mine, rival))
    world.cast.play(starting.start(judged))
    disqualifying.disqualify(other, world.text)
    hidden_texts.hide(other, ["comments"], None, world.text)
    pairs = [[mine.pk, rival.pk, 0.9]]
    SimilarityReport.objects.create(tournament=judged, queue="comparisons", pairs=pairs)
    return {
        "judged": judged.pk,
        "judged_entry": own.pk,
        "disqualified": other.pk,
        "hidden_text": rival.bot.hidden_texts.get().pk,
    }
