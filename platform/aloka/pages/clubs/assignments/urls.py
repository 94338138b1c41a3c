from django.urls import path

from aloka.pages.clubs.assignments import (
    exports,
    listing,
    marking,
    setting_up,
    statement,
    submission,
)

_CLUB = "clubs/<int:pk>/"
_ONE = "assignments/<int:pk>/"

urlpatterns = [
    path(f"{_CLUB}assignments/", listing.assignments, name="club-assignments"),
    path(f"{_CLUB}assignments/new/", setting_up.new, name="assignment-new"),
    path(f"{_CLUB}assignments/odds/", setting_up.odds, name="assignment-odds"),
    path(f"{_CLUB}grades.<str:suffix>", exports.of_club, name="club-grades-file"),
    path(_ONE, statement.assignment, name="assignment"),
    path(f"{_ONE}hand-in/", statement.hand_in, name="hand-in"),
    path(f"{_ONE}edit/", setting_up.edit, name="assignment-edit"),
    path(f"{_ONE}delete/", setting_up.delete, name="assignment-delete"),
    path(f"{_ONE}grades/", marking.grades, name="assignment-grades"),
    path(f"{_ONE}grades.<str:suffix>", exports.of_assignment, name="assignment-grades-file"),
    path(f"{_ONE}grades/<int:member_id>/", marking.student, name="assignment-student"),
    path(f"{_ONE}grade-again/", marking.grade_again, name="assignment-grade-again"),
    path(f"{_ONE}held/retry/", marking.play_held_again, name="assignment-retry"),
    path(f"{_ONE}held/<int:result_id>/", marking.settle, name="assignment-settle"),
    path("submissions/<int:pk>/", submission.submission, name="submission"),
]
