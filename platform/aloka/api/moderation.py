"""Moderating a tournament, and its public log."""

from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from aloka import access
from aloka.api.auth import ManagerAuth, caller, token_holder
from aloka.api.errors import find_or_404
from aloka.api.paging import Id, Page, Paging, page_of
from aloka.api.tournament_answers import TournamentOut, describe_tournament
from aloka.api.tournaments import find_managed
from aloka.pages.clubs.people import user_to_add
from aloka.pages.moderation import log_lines, rights
from aloka_tournaments.events import log
from aloka_tournaments.events.entrants import disqualifying, reinstating
from aloka_tournaments.models import Entry, Tournament
from aloka_tournaments.moderation import helpers, hidden_texts
from aloka_tournaments.refusals import RefusedError

router = Router(tags=["Moderation"])

Part = Literal["name", "author", "description", "comments"]


class _AboutEntrant(Schema):
    model_config = {"extra": "forbid"}

    version: Id = Field(description="Before its version is fixed: any version of the entered bot.")
    reason: str = Field(description="For the public log.")


class DecisionIn(_AboutEntrant):
    later_stages: bool = Field(False, description="Also in the later stages that have started.")


class TextsIn(_AboutEntrant):
    parts: list[Part]


class HelperIn(Schema):
    model_config = {"extra": "forbid"}

    user: str = Field(description="The name of an account")


class HelpersOut(Schema):
    helpers: list[str]


class LogLineOut(Schema):
    at: datetime
    act: str = Field(description="disqualify, reinstate, hide, show, add-helper or remove-helper")
    by: str | None = Field(description="Null for a deleted account.")
    bot: str | None
    bot_id: int | None
    helper: str | None
    part: Part | None
    reason: str | None = Field(description="Null while it could tell a hidden result.")


@router.get("tournaments/{int:id}/log", response=Page[LogLineOut])
def get_log(request: HttpRequest, id: int, paging: Query[Paging]) -> object:
    """The newest first."""
    tournament = find_or_404(access.tournaments(caller(request)), id)
    read = log_lines.reader_of(caller(request), tournament)
    return page_of(log_lines.lines_of(tournament), paging, lambda line: read(line)._asdict())


@router.post("tournaments/{int:id}/disqualify", response=TournamentOut, auth=ManagerAuth())
def disqualify(request: HttpRequest, id: int, body: DecisionIn) -> object:
    """Before, during or after the tournament. A stage that has not started is filled again."""
    user, entry = token_holder(request), _entry(request, id, body)
    later = rights.moderated_later_entries(user, entry, Entry.Status.ENTERED)
    disqualifying.disqualify(entry, body.reason, by=user.pk, also_in=later * body.later_stages)
    return _describe(request, id)


@router.post("tournaments/{int:id}/reinstate", response=TournamentOut, auth=ManagerAuth())
def reinstate(request: HttpRequest, id: int, body: DecisionIn) -> object:
    """A walkover is played after all, unless a match that followed from it has a game."""
    user, entry = token_holder(request), _entry(request, id, body)
    later = rights.moderated_later_entries(user, entry, Entry.Status.DISQUALIFIED)
    reinstating.reinstate(entry, body.reason, by=user.pk, also_in=later * body.later_stages)
    return _describe(request, id)


@router.post("tournaments/{int:id}/hide", response=TournamentOut, auth=ManagerAuth())
def hide(request: HttpRequest, id: int, body: TextsIn) -> object:
    """Hide an entrant's offensive texts on the whole site."""
    user, entry = token_holder(request), _entry(request, id, body)
    for part in body.parts:
        if obstacle := rights.obstacle_to_hiding(user, entry, part):
            raise HttpError(403, obstacle)
    hidden_texts.hide(entry, body.parts, user.pk, body.reason)
    return _describe(request, id)


@router.post("tournaments/{int:id}/show", response=TournamentOut, auth=ManagerAuth())
def show(request: HttpRequest, id: int, body: TextsIn) -> object:
    """Undo `hide`."""
    user, entry = token_holder(request), _entry(request, id, body)
    texts = rights.showable_texts(user, entry.tournament).filter(part__in=body.parts)
    own = [
        text
        for text in texts.reverse()
        if text.bot_id == entry.bot_id or (text.author_id and text.author_id == entry.bot.owner_id)
    ]
    if not own:
        raise RefusedError(_("None of these was hidden in this tournament."))
    for text in own:
        hidden_texts.show(text, entry.tournament, user.pk, body.reason)
    return _describe(request, id)


@router.post("tournaments/{int:id}/add-helper", response=HelpersOut, auth=ManagerAuth())
def add_helper(request: HttpRequest, id: int, body: HelperIn) -> object:
    """A helper manages this tournament, and no other."""
    tournament = _find_organised(request, id)
    helpers.add_helper(tournament, user_to_add(body.user).pk, token_holder(request).pk)
    return _helpers_of(tournament)


@router.post("tournaments/{int:id}/remove-helper", response=HelpersOut, auth=ManagerAuth())
def remove_helper(request: HttpRequest, id: int, body: HelperIn) -> object:
    tournament = _find_organised(request, id)
    helpers.remove_helper(tournament, user_to_add(body.user).pk, token_holder(request).pk)
    return _helpers_of(tournament)


def find_moderated(request: HttpRequest, pk: int) -> Tournament:
    tournament = find_managed(request, pk)
    if not access.moderates(caller(request), tournament):
        raise HttpError(403, _("A helper who has a bot in the contest cannot do this."))
    return tournament


def _find_organised(request: HttpRequest, pk: int) -> Tournament:
    tournament = find_managed(request, pk)
    if not access.manages(caller(request), tournament.club_id):
        raise HttpError(403, _("A helper cannot name or remove helpers."))
    return tournament


def _entry(request: HttpRequest, pk: int, body: _AboutEntrant) -> Entry:
    entries = find_moderated(request, pk).entries
    if not log.clean_reason(body.reason):
        raise RefusedError(_("Give a reason, for the public log."))
    unfixed = entries.filter(version=None, bot__versions=body.version)
    if entry := entries.filter(version=body.version).first() or unfixed.first():
        return entry
    raise RefusedError(_("Version %(id)d is not in this tournament.") % {"id": body.version})


def _describe(request: HttpRequest, pk: int) -> object:
    return describe_tournament(find_managed(request, pk), caller(request))


def _helpers_of(tournament: Tournament) -> object:
    return {"helpers": sorted(tournament.helpers.values_list("username", flat=True))}
