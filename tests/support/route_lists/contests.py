from datetime import timedelta

from django.utils import timezone

from aloka_tournaments.events.front_pages import Time, write_front_page
from tests.support.route_lists import ANYONE, ORGANISERS

ROUTES = [
    ("GET /contests/{contest}/", ANYONE),
    ("GET /contests/{finished}/", ANYONE),
    ("GET /contests/{contest}/entries/", ANYONE),
    ("GET /contests/{contest}/schedule.ics", ANYONE),
    ("GET /contests/{contest}/edit/", ORGANISERS),
    ("POST /contests/{contest}/edit/", ORGANISERS),
]


def add_names(world):
    soon, text = timezone.now() + timedelta(days=1), world.text
    first = world.event(world.field, admission="public", deadline=soon)
    world.event([], previous_id=first.pk, advance=2)
    write_front_page(first, name=text, rules=text, prizes=text, times=[Time(text, soon)])
    return {"contest": first.pk}
