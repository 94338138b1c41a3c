from django.urls import path

from aloka.pages.similarity import of_assignments as views
from aloka.pages.similarity import of_tournaments

_ASSIGNMENT = "assignments/<int:pk>/"
_TOURNAMENT = "tournaments/<int:pk>/"

urlpatterns = [
    path(f"{_ASSIGNMENT}sources/", views.sources, name="assignment-sources"),
    path(f"{_ASSIGNMENT}sources.zip", views.download, name="assignment-sources-zip"),
    path("submissions/<int:pk>/source/", views.source, name="submission-source"),
    path(f"{_ASSIGNMENT}similarity/", views.report, name="assignment-similarity"),
    path(f"{_ASSIGNMENT}similarity/<int:first>/<int:second>/", views.pair, name="alike-pair"),
    path(f"{_TOURNAMENT}sources/", of_tournaments.sources, name="tournament-sources"),
    path(f"{_TOURNAMENT}sources.zip", of_tournaments.download, name="tournament-sources-zip"),
    path(f"{_TOURNAMENT}sources/<int:version>/", of_tournaments.source),
    path(f"{_TOURNAMENT}similarity/", of_tournaments.report, name="tournament-similarity"),
    path(f"{_TOURNAMENT}similarity/<int:first>/<int:second>/", of_tournaments.pair),
]
