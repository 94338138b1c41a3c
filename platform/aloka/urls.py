from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

handler429 = "aloka.accounts.login_limits.too_many_requests"
handler500 = "aloka.operations.outages.server_error"

urlpatterns = [
    # First, since a large site gets more of these requests than of any other.
    path("api/worker/", include("aloka.api.workers")),
    path("", include("aloka.pages.tournaments.urls")),
    path("", include("aloka.pages.contests.urls")),
    path("", include("aloka.pages.notifications.urls")),
    path("", include("aloka.pages.matches.urls")),
    path("", include("aloka.pages.challenges.urls")),
    path("account/", include("aloka.accounts.urls")),
    path("", include("aloka.pages.ratings.urls")),
    path("", include("aloka.pages.bots.urls")),
    path("", include("aloka.pages.games.urls")),
    path("", include("aloka.pages.my_bots.urls")),
    path("", include("aloka.pages.editor.urls")),
    path("", include("aloka.pages.clubs.urls")),
    path("", include("aloka.pages.similarity.urls")),
    path("", include("aloka.pages.home.urls")),
    path("", include("aloka.pages.replay.urls")),
    path("", include("aloka.pages.play.urls")),
    path("", include("aloka.pages.analysis.urls")),
    path("", include("aloka.pages.learn.urls")),
    path("", include("aloka.pages.sharing.urls")),
    path("language/", login_not_required(set_language), name="set_language"),
    path("api/v1/", include("aloka.api.urls")),
    path("", include("aloka.operations.urls")),
    path("admin/", admin.site.urls),
]
