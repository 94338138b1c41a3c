from django.urls import path

from aloka.pages.clubs.rosters import importing, invitations

urlpatterns = [
    path("clubs/<int:pk>/roster/", importing.upload, name="club-roster"),
    path("clubs/<int:pk>/roster/review/", importing.review, name="club-roster-review"),
    path("clubs/<int:pk>/invitations/", invitations.overview, name="club-invitations"),
    path("clubs/<int:pk>/invitations/sheet/", invitations.sheet, name="club-invitations-sheet"),
    path("clubs/<int:pk>/invitations/mail/", invitations.mail, name="club-invitations-mail"),
    path(
        "clubs/<int:pk>/invitations/<int:member>/mail/",
        invitations.mail,
        name="club-invitation-mail",
    ),
    path(
        "clubs/<int:pk>/invitations/<int:member>/renew/",
        invitations.renew,
        name="club-invitation-renew",
    ),
]
