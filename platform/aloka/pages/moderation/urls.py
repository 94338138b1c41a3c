from django.urls import include, path

from aloka.pages.moderation import decisions, hiding, overview

_of_tournament = [
    path("log/", overview.log, name="tournament-log"),
    path("moderation/", overview.moderation, name="tournament-moderation"),
    path("helpers/", overview.add_helper, name="tournament-add-helper"),
    path("helpers/<int:user_pk>/remove/", overview.remove_helper, name="tournament-remove-helper"),
    path("entrants/<int:entry_pk>/disqualify/", decisions.disqualify, name="tournament-disqualify"),
    path("entrants/<int:entry_pk>/reinstate/", decisions.reinstate, name="tournament-reinstate"),
    path("entrants/<int:entry_pk>/hide/", hiding.hide, name="tournament-hide"),
    path("hidden-texts/<int:text_pk>/show/", hiding.show, name="tournament-show"),
]

urlpatterns = [
    path("tournaments/<int:pk>/", include(_of_tournament)),
    path("account/name/", hiding.choose_name, name="new-account-name"),
]
