from django.urls import path

from aloka.pages.challenges import views

urlpatterns = [
    path("challenges/new/", views.new, name="new-challenge"),
    path("challenges/<int:pk>/stop/", views.stop, name="stop-challenge"),
]
