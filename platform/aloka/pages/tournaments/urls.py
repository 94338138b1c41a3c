from functools import partial

from django.urls import include, path, re_path

from aloka.pages.tournaments import entering, listing
from aloka.pages.tournaments.ceremony import presenter
from aloka.pages.tournaments.exports import views as exports
from aloka.pages.tournaments.organising import controls, faults, revealing, seeds, setting_up
from aloka.pages.tournaments.watching import (
    entrant_pages,
    featured_game,
    personal_panel,
    polls,
    tournament_page,
)
from aloka_tournaments.events import life_cycle, starting

_of_tournament = [
    path("updates/", polls.updates, name="tournament-updates"),
    path("game/", featured_game.featured_game, name="tournament-game"),
    path("", tournament_page.tournament, name="tournament"),
    path("panel/", personal_panel.panel, name="tournament-panel"),
    path("projector/", tournament_page.projector, name="tournament-projector"),
    path(
        "projector/updates/",
        polls.updates,
        {"projector": True},
        name="tournament-projector-updates",
    ),
    path("ceremony/", presenter.press, name="tournament-ceremony"),
    path("find/", entrant_pages.find, name="tournament-find"),
    re_path(r"^standings\.(?P<suffix>csv|json)\Z", exports.standings, name="tournament-standings"),
    re_path(r"^games\.(?P<suffix>csv|json|jsonl)\Z", exports.games, name="tournament-games"),
    path("games.zip", exports.ogn, name="tournament-ogn"),
    path("enter/", entering.enter, name="tournament-enter"),
    path("entrants/", setting_up.entrants, name="tournament-entrants"),
    path("entrants/<int:entry_pk>/", entrant_pages.entrant, name="tournament-entrant"),
    path("entrants/<int:entry_pk>/withdraw/", entering.withdraw, name="tournament-withdraw"),
    path("edit/", setting_up.edit, name="tournament-edit"),
    path("seeds/", seeds.seeds, name="tournament-seeds"),
    path("start/", controls.control, {"service": starting.start}, name="tournament-start"),
    path(
        "start-now/",
        controls.control,
        {"service": partial(starting.start, wait=False)},
        name="tournament-start-now",
    ),
    path("pause/", controls.control, {"service": life_cycle.pause}, name="tournament-pause"),
    path("resume/", controls.control, {"service": life_cycle.resume}, name="tournament-resume"),
    path("cancel/", controls.control, {"service": life_cycle.cancel}, name="tournament-cancel"),
    path("rate/", controls.set_rated, {"rated": True}, name="tournament-rate"),
    path("unrate/", controls.set_rated, {"rated": False}, name="tournament-unrate"),
    path("reveal/", revealing.reveal, name="tournament-reveal"),
    path("hidden/updates/", revealing.updates, name="tournament-hidden-updates"),
    path("hidden/controls/", revealing.controls, name="tournament-reveal-controls"),
    path("faults/", faults.faults, name="tournament-faults"),
    path("retry/", faults.retry, name="tournament-retry"),
    path("again/", setting_up.run_again, name="tournament-again"),
]

urlpatterns = [
    path("", include("aloka.pages.moderation.urls")),
    path("tournaments/<int:pk>/", include(_of_tournament)),
    path("tournaments/", listing.tournaments, name="tournaments"),
    path("tournaments/new/", setting_up.create, name="tournament-new"),
]
