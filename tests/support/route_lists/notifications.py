from aloka_tournaments.models import Notification
from tests.support.route_lists import HIDDEN, OWNER_UNSEEN, USERS

ROUTES = [
    ("GET /notifications/", USERS),
    ("POST /notifications/read/", USERS),
    ("GET /notifications/{notification}/", OWNER_UNSEEN),
    ("POST /notifications/{notification}/mark/", OWNER_UNSEEN),
    ("GET /notifications/mail/", USERS),
    ("POST /notifications/mail/", USERS),
    ("GET /notifications/stop/no-such-code/", (HIDDEN,) * 4),
    ("POST /notifications/stop/no-such-code/", (HIDDEN,) * 4),
]


def add_names(world):
    version = world.field[0]
    news = Notification.objects.create(
        user=world.user, kind="build", key="routes", version=version, club=version.bot.club
    )
    return {"notification": news.pk}
