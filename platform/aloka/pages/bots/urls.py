from django.urls import path

from aloka.pages.bots import views

urlpatterns = [
    path("bots/<int:bot_id>/", views.bot_page, name="bot"),
    path("bots/<int:bot_id>/opponents/", views.opponents, name="bot-opponents"),
    path("bots/<int:bot_id>/versions/", views.versions, name="bot-versions"),
    path("bots/<int:bot_id>/versions/<int:number>/source/", views.source, name="source"),
    path("bots/<int:bot_id>/challenge/", views.challenge, name="challenge"),
]
