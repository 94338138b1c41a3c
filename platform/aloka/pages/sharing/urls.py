from django.urls import path

from aloka.pages.sharing import embeds, pictures

urlpatterns = [
    path("embed/tournaments/<int:pk>/", embeds.tournament, name="embed-tournament"),
    path("embed/tournaments/<int:pk>/updates/", embeds.updates, name="embed-tournament-updates"),
    path("embed/games/<int:pk>/", embeds.game, name="embed-game"),
    path("games/<int:pk>/board.png", pictures.of_game, name="game-picture"),
    path("matches/<int:pk>/board.png", pictures.of_match, name="match-picture"),
    path("tournaments/<int:pk>/board.png", pictures.of_tournament, name="tournament-picture"),
    path("learn/rules/<slug:ruleset>/board.png", pictures.of_ruleset, name="ruleset-picture"),
]
