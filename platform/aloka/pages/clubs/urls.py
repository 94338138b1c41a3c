from django.urls import path

from aloka.pages.clubs import overview

urlpatterns = [
    path("clubs/", overview.club, name="clubs"),
    path("clubs/join/<str:code>/", overview.club, name="club-join"),
    path("clubs/<int:pk>/", overview.club, name="club"),
    path("clubs/<int:pk>/ratings/", overview.club, name="club-ratings"),
    path("clubs/<int:pk>/members/", overview.club, name="club-members"),
    path("clubs/<int:pk>/settings/", overview.club, name="club-settings"),
]
