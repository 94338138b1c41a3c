from django.urls import include, path

from aloka.pages.clubs import joining, listing, members, one_member, overview, ratings, settings

_CLUB = "clubs/<int:pk>/"
_MEMBER = f"{_CLUB}members/<int:member_id>/"

urlpatterns = [
    path("clubs/", listing.clubs, name="clubs"),
    path("clubs/new/", listing.new_club, name="club-new"),
    path("clubs/join/<str:code>/", joining.join, name="club-join"),
    path(_CLUB, overview.club, name="club"),
    path(f"{_CLUB}ratings/", ratings.ratings, name="club-ratings"),
    path(f"{_CLUB}members/", members.member_list, name="club-members"),
    path(f"{_CLUB}members/add/", members.add_member, name="club-add-member"),
    path(f"{_CLUB}teams/", members.save_teams, name="club-teams"),
    path(f"{_CLUB}teams/draw/", members.draw_teams, name="club-draw-teams"),
    path(_MEMBER, one_member.edit_member, name="club-member"),
    path(f"{_MEMBER}match/", one_member.match_member, name="club-match-member"),
    path(f"{_MEMBER}remove/", one_member.remove_member, name="club-remove-member"),
    path(f"{_CLUB}leave/", one_member.leave, name="club-leave"),
    path(f"{_CLUB}settings/", settings.club_settings, name="club-settings"),
    path(f"{_CLUB}join-link/", settings.join_link, name="club-join-link"),
    path(f"{_CLUB}archive/", settings.archive, name="club-archive"),
    path(f"{_CLUB}reopen/", settings.reopen, name="club-reopen"),
    path(f"{_CLUB}copy/", settings.copy, name="club-copy"),
    path(f"{_CLUB}erase/", settings.erase, name="club-erase"),
    path("", include("aloka.pages.clubs.rosters.urls")),
    path("", include("aloka.pages.clubs.assignments.urls")),
]
