from django.urls import path

from aloka.pages.similarity import of_assignments as views

_ASSIGNMENT = "assignments/<int:pk>/"

urlpatterns = [
    path(f"{_ASSIGNMENT}sources/", views.sources, name="assignment-sources"),
    path(f"{_ASSIGNMENT}sources.zip", views.download, name="assignment-sources-zip"),
    path("submissions/<int:pk>/source/", views.source, name="submission-source"),
    path(f"{_ASSIGNMENT}similarity/", views.report, name="assignment-similarity"),
    path(f"{_ASSIGNMENT}similarity/<int:first>/<int:second>/", views.pair, name="alike-pair"),
]
