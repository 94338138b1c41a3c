from django.urls import path

from aloka.pages.contests import editing, front_page

urlpatterns = [
    path("contests/<int:pk>/", front_page.front_page, name="contest"),
    path("contests/<int:pk>/entries/", front_page.own_entries, name="contest-entries"),
    path("contests/<int:pk>/schedule.ics", front_page.calendar, name="contest-calendar"),
    path("contests/<int:pk>/edit/", editing.edit, name="contest-edit"),
]
