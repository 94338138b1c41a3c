from django.urls import path

from aloka.pages.games import views

urlpatterns = [path("games/", views.games, name="games")]
