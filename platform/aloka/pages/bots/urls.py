from django.urls import path

from aloka.pages.bots import comparing, costly_moves, views

urlpatterns = [
    path("bots/<int:bot_id>/", views.bot_page, name="bot"),
    path("bots/<int:bot_id>/opponents/", views.opponents, name="bot-opponents"),
    path("bots/<int:bot_id>/versions/", views.versions, name="bot-versions"),
    path("bots/<int:bot_id>/versions/<int:number>/source/", views.source, name="source"),
    path("bots/<int:bot_id>/compare/", comparing.compare, name="compare"),
    path("bots/<int:bot_id>/challenge/", views.challenge, name="challenge"),
    path("bots/<int:bot_id>/costly-moves/", costly_moves.card, name="bot-costly-moves"),
    path("bots/<int:bot_id>/analyse/", costly_moves.analyse_losses, name="bot-analyse-losses"),
]
