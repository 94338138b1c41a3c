from django.urls import path
from django.views.generic import RedirectView

from aloka.pages.ratings import views

urlpatterns = [
    path("ratings/", RedirectView.as_view(url="/ratings/awale/"), name="default-ratings"),
    path("ratings/<slug:ruleset>/", views.ratings, name="ratings"),
]
