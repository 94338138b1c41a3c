from django.urls import path

from aloka.pages.notifications import by_mail, reading

urlpatterns = [
    path("notifications/", reading.notifications, name="notifications"),
    path("notifications/read/", reading.mark_all, name="notifications-read"),
    path("notifications/<int:pk>/", reading.follow, name="notification"),
    path("notifications/<int:pk>/mark/", reading.mark, name="notification-mark"),
    path("notifications/mail/", by_mail.preferences, name="notifications-mail"),
    path("notifications/stop/<slug:code>/", by_mail.stop, name="notifications-stop"),
]
