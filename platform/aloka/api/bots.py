"""Bots, their versions, and the caller's account."""

from datetime import datetime

from django.db.models import Q
from django.http import HttpRequest
from ninja import Field, File, Form, Query, Router, Schema, Status
from ninja.files import UploadedFile

from aloka import access
from aloka.accounts.usernames import users_named
from aloka.api.auth import TokenAuth, caller, token_holder
from aloka.api.clubs import find_club
from aloka.api.errors import find_or_404
from aloka.api.paging import Id, Page, Paging, page_of
from aloka.arrival import arrival_of
from aloka_sandbox.limits import MB, Limits
from aloka_sandbox.uploads import Upload
from aloka_tournaments import input_checks
from aloka_tournaments.bots import build_queue, similar_names, uploads
from aloka_tournaments.models import Bot, Version
from aloka_tournaments.models.bots import NOTE_LENGTH
from aloka_tournaments.moderation import required_sources

router = Router(tags=["Bots"])


class AccountOut(Schema):
    name: str
    organiser: bool


class VersionIn(Schema):
    bot: str = Field(description="The bot's name. It is made on first use.")
    ruleset: str = "awale"
    language: str = ""
    entry: str = ""
    dialect: str = ""
    activate: bool = Field(True, description="If false, it is a candidate: the active one stays.")
    note: str = Field("", description=f"What changed, in {NOTE_LENGTH} characters. It is public.")
    club: Id | None = Field(None, description="The club of a new bot. A later version needs none.")


class ListedVersionOut(Schema):
    id: int
    bot: str
    bot_id: int
    club: int | None
    number: int
    ruleset: str
    status: str = Field(description="building, ready or failed")
    active: bool = Field(description="It is the version of its bot that plays.")
    candidate: bool = Field(description="It was not to be activated, and has never been active.")
    note: str
    language: str | None
    dialect: str | None
    created_at: datetime
    url: str


class VersionOut(ListedVersionOut):
    queue_position: int | None = Field(description="1 for the next build. Null unless it waits.")
    log: str | None = Field(None, description="Only for its owner and for organisers.")
    notice: str | None = Field(
        None,
        description="Why it has the plain build, and not that of its project's own tool, or else "
        "empty. Only for its owner and for organisers.",
    )


class UploadOut(VersionOut):
    similar_bots: list[str] = Field(
        description="If this made a new bot: yours whose names differ only in case or spaces."
    )
    source_shared_with: list[str] = Field(
        description="The tournaments that require sources, in which this version may play."
    )


class BotFilter(Paging):
    ruleset: str = ""
    name: str = ""
    owner: str = ""
    shared: bool = Field(False, description="With `owner`: also the bots of your own teams.")
    club: Id | None = None


class VersionFilter(Paging):
    number: Id | None = None


class BotOut(Schema):
    id: int
    name: str
    owner: str | None
    club: int | None
    ruleset: str
    description: str
    active_version: int | None
    house: bool
    retired: bool


@router.get("me", response=AccountOut, auth=TokenAuth())
def get_account(request: HttpRequest) -> object:
    user = token_holder(request)
    return {"name": user.username, "organiser": access.organises(user)}


@router.post("versions", response={201: UploadOut}, auth=TokenAuth())
def upload_version(request: HttpRequest, form: Form[VersionIn], file: File[UploadedFile]) -> object:
    """Upload a source file or an archive. Ask for the version until it is no longer `building`."""
    user = token_holder(request)
    content = file.read(Limits.from_environment().upload_mb * MB + 1)
    settled = (form.language or None, form.entry or None, form.dialect or None)
    upload = Upload(file.name or "", content, *settled)
    version = uploads.upload_version(
        user.pk,
        form.bot,
        form.ruleset,
        upload,
        exempt=access.is_unlimited(user),
        at=arrival_of(request),
        activate=form.activate,
        note=form.note,
        club=None if form.club is None else find_club(request, form.club),
    )
    bot = version.bot
    namesakes = similar_names.namesakes(user.pk, bot.ruleset, bot.name)
    similar = [other.name for other in namesakes if other != bot and version.number == 1]
    readers = required_sources.awaiting_source(bot) if form.activate else []
    news = {"similar_bots": similar, "source_shared_with": [each.name for each in readers]}
    return Status(201, _describe_version(request, version) | news)


@router.get("versions/{int:id}", response=VersionOut, exclude_unset=True)
def get_version(request: HttpRequest, id: int) -> object:
    return _describe_version(
        request, find_or_404(access.versions(caller(request)).select_related("bot"), id)
    )


@router.get("bots", response=Page[BotOut])
def list_bots(request: HttpRequest, query: Query[BotFilter]) -> object:
    """A bot whose versions all failed is listed only for its owner and for organisers."""
    bots = access.listed_bots(caller(request)).select_related("owner").order_by("pk")
    if query.ruleset:
        bots = bots.filter(ruleset=input_checks.clean_ruleset(query.ruleset))
    if query.owner:
        shared = Q(pk__in=access.own_bots(caller(request))) if query.shared else Q()
        bots = bots.filter(Q(owner__in=users_named(query.owner)) | shared)
    if query.club is not None:
        bots = bots.filter(club=find_club(request, query.club))
    if query.name:
        bots = similar_names.named_like(bots, query.name)
    return page_of(bots, query, _describe_bot)


@router.get("bots/{int:id}/versions", response=Page[ListedVersionOut])
def list_versions(request: HttpRequest, id: int, query: Query[VersionFilter]) -> object:
    """The newest first. Those that have not passed are listed only for its owner and organisers."""
    user = caller(request)
    versions = access.visible_versions(user, find_or_404(access.listed_bots(user), id))
    if query.number is not None:
        versions = versions.filter(number=query.number)
    return page_of(versions, query, lambda version: _list_version(request, version))


def _describe_version(request: HttpRequest, version: Version) -> dict[str, object]:
    may_read = access.may_read_logs(caller(request), version.bot)
    private = {"log": version.log, "notice": version.notice} if may_read else {}
    queue = {"queue_position": build_queue.position(version)}
    return {**_list_version(request, version), **queue, **private}


def _list_version(request: HttpRequest, version: Version) -> dict[str, object]:
    return {
        "id": version.pk,
        "bot": version.bot.name,
        "bot_id": version.bot_id,
        "club": version.bot.club_id,
        "number": version.number,
        "ruleset": version.bot.ruleset,
        "status": version.status,
        "active": version.bot.active_version_id == version.pk,
        "candidate": version.is_candidate,
        "note": version.note,
        "language": version.language or None,
        "dialect": version.dialect or None,
        "created_at": version.created_at,
        "url": request.build_absolute_uri(version.get_absolute_url()),
    }


def _describe_bot(bot: Bot) -> dict[str, object]:
    return {
        "id": bot.pk,
        "name": bot.name,
        "owner": bot.owner.username if bot.owner else None,
        "club": bot.club_id,
        "ruleset": bot.ruleset,
        "description": bot.description,
        "active_version": bot.active_version_id,
        "house": bot.is_house,
        "retired": bot.is_retired,
    }
