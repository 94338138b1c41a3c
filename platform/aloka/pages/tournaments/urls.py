from django.urls import include, path, re_path

from aloka.pages.tournaments import (
    entering,
    exports,
    listing,
    matches,
    organising,
    panel,
    polling,
    watching,
)
from aloka_tournaments.services import running

_of_tournament = [
    path("updates/", polling.updates, name="tournament-updates"),
    path("", watching.tournament, name="tournament"),
    path("panel/", panel.panel, name="tournament-panel"),
    path("projector/", watching.projector, name="tournament-projector"),
    path(
        "projector/updates/",
        polling.updates,
        {"projector": True},
        name="tournament-projector-updates",
    ),
    path("find/", watching.find, name="tournament-find"),
    re_path(r"^standings\.(?P<suffix>csv|json)\Z", exports.standings, name="tournament-standings"),
    re_path(r"^games\.(?P<suffix>csv|json|jsonl)\Z", exports.games, name="tournament-games"),
    path("games.zip", exports.ogn, name="tournament-ogn"),
    path("enter/", entering.enter, name="tournament-enter"),
    path("entrants/", organising.entrants, name="tournament-entrants"),
    path("entrants/<int:entry_pk>/", watching.entrant, name="tournament-entrant"),
    path("entrants/<int:entry_pk>/withdraw/", entering.withdraw, name="tournament-withdraw"),
    path(
        "entrants/<int:entry_pk>/disqualify/", organising.disqualify, name="tournament-disqualify"
    ),
    path("edit/", organising.edit, name="tournament-edit"),
    path("start/", organising.control, {"service": running.start}, name="tournament-start"),
    path("pause/", organising.control, {"service": running.pause}, name="tournament-pause"),
    path("resume/", organising.control, {"service": running.resume}, name="tournament-resume"),
    path("cancel/", organising.control, {"service": running.cancel}, name="tournament-cancel"),
    path("faults/", organising.faults, name="tournament-faults"),
    path("retry/", organising.retry, name="tournament-retry"),
    path("again/", organising.run_again, name="tournament-again"),
]

urlpatterns = [
    path("tournaments/<int:pk>/", include(_of_tournament)),
    path("tournaments/", listing.tournaments, name="tournaments"),
    path("tournaments/new/", organising.create, name="tournament-new"),
    path("matches/<int:pk>/", matches.match, name="match"),
    path("matches/<int:pk>/updates/", matches.updates, name="match-updates"),
]
