"""Django's admin. Rows depend on one another, so its forms edit only words."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from aloka_tournaments.bots import deleting, managing
from aloka_tournaments.clubs import archiving
from aloka_tournaments.events import life_cycle
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.events.revisions import raise_revision
from aloka_tournaments.jobs import queues
from aloka_tournaments.keyed import keys
from aloka_tournaments.models import (
    Bot,
    Club,
    Fault,
    Game,
    Match,
    Member,
    Rating,
    Tournament,
    Version,
    Worker,
    WorkerKey,
)
from aloka_tournaments.refusals import RefusedError

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class _Browser(ModelAdmin):
    editable: tuple[str, ...] = ()
    show_full_result_count = False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [field.name for field in self.model._meta.fields if field.name not in self.editable]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)  # Workers and owners may be changing the rest.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.editable or self.actions) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.action(description="Retry what faults have stopped", permissions=["change"])
def retry(browser: ModelAdmin, request: HttpRequest, rows: QuerySet[Any]) -> None:
    browser.message_user(request, f"Queued again: {queues.retry(rows)}.")


class _BotForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        bot, name = self.instance, str(self.cleaned_data["name"])
        if name == bot.name:
            return name
        if bot.is_house:
            raise forms.ValidationError("A house bot cannot be renamed.")
        try:
            name = managing.clean_bot_name(name)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        others = Bot.objects.filter(owner=bot.owner, ruleset=bot.ruleset, is_deleted=False)
        if others.filter(name=name).exclude(pk=bot.pk).exists():
            raise forms.ValidationError("Its owner already has a bot of that name.")
        return name


@admin.register(Bot)
class BotAdmin(_Browser):
    form = _BotForm
    editable = ("name", "description", "is_source_open")
    list_display = ("name", "ruleset", "owner", "is_retired", "is_deleted")
    list_filter = ("ruleset", "is_house", "is_deleted")
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username", "entries__bot_name")
    actions = ("retire", "remove", "replace_kept_names")

    def save_model(self, request: HttpRequest, obj: Bot, form: Any, change: bool) -> None:
        # Tournaments are locked before bots.
        if "name" in form.changed_data:
            kept_names.rename_bot(obj.pk, obj.name)
        super().save_model(request, obj, form, change)

    @admin.action(description="Use today's name in past tournaments", permissions=["change"])
    def replace_kept_names(self, request: HttpRequest, rows: QuerySet[Bot]) -> None:
        for bot in rows:
            kept_names.rename_bot(bot.pk, bot.name)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """An admin may close a source. Only its owner opens it, and the house bots are ours."""
        may_change = obj and (obj.is_source_open or obj.is_house)
        return super().get_readonly_fields(request, obj) + ["is_source_open"] * (not may_change)

    @admin.action(description="Retire: take off the ladder and the board", permissions=["change"])
    def retire(self, request: HttpRequest, rows: QuerySet[Bot]) -> None:
        for bot in rows:
            managing.set_retired(bot, True)

    @admin.action(description="Delete at once, keeping its games", permissions=["change"])
    def remove(self, request: HttpRequest, rows: QuerySet[Bot]) -> None:
        for bot in rows.filter(is_house=False, is_deleted=False):
            deleting.delete_bot(bot)


@admin.register(Version)
class VersionAdmin(_Browser):
    list_display = ("__str__", "ruleset", "owner", "language", "status", "state", "created_at")
    list_filter = ("status", "state", "language", "bot__ruleset")
    list_select_related = ("bot__owner",)
    search_fields = ("bot__name", "bot__owner__username")
    actions = (retry,)

    def ruleset(self, version: Version) -> str:
        return version.bot.ruleset

    def owner(self, version: Version) -> object:
        return version.bot.owner


@admin.register(Tournament)
class TournamentAdmin(_Browser):
    editable = ("name", "description")
    list_display = ("name", "ruleset", "format", "status", "games_played", "created_at")
    list_filter = ("status", "ruleset", "format")
    search_fields = ("name",)
    actions = ("cancel",)

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        raise_revision(obj.pk)

    @admin.action(description="Cancel", permissions=["change"])
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        for tournament in rows:
            if not tournament.is_over:
                life_cycle.cancel(tournament)


@admin.register(Club)
class ClubAdmin(_Browser):
    """“View on site” leads to the club's own pages, where an admin can do all that staff can."""

    editable = ("name", "description")
    list_display = ("name", "is_private", "created_at", "archived_at")
    list_filter = ("is_private",)
    search_fields = ("name",)
    actions = ("archive", "reopen")

    @admin.action(description="Archive, cancelling unfinished events", permissions=["change"])
    def archive(self, request: HttpRequest, rows: QuerySet[Club]) -> None:
        for club in rows:
            archiving.archive(club)

    @admin.action(description="Reopen", permissions=["change"])
    def reopen(self, request: HttpRequest, rows: QuerySet[Club]) -> None:
        for club in rows:
            archiving.reopen(club)


@admin.register(Member)
class MemberAdmin(_Browser):
    list_display = ("__str__", "club", "user", "team", "is_staff", "joined_at")
    list_filter = ("is_staff",)
    list_select_related = ("club", "user", "team")
    search_fields = ("name", "email", "student_id", "user__username", "club__name")


@admin.register(Match)
class MatchAdmin(_Browser):
    list_display = ("id", "kind", "tournament", "first", "second", "state", "attempts", "worker")
    list_filter = ("state", "kind")
    list_select_related = ("tournament", "first__bot", "second__bot")
    actions = (retry,)


@admin.register(Game)
class GameAdmin(_Browser):
    list_display = ("id", "ruleset", "south_bot", "north_bot", "result", "reason", "played_at")
    list_filter = ("worker_key",)
    list_select_related = ("south_bot", "north_bot")


@admin.register(Rating)
class RatingAdmin(_Browser):
    list_display = ("version", "ruleset", "elo", "margin", "games")
    list_filter = ("ruleset",)
    list_select_related = ("version__bot",)


@admin.register(Worker)
class WorkerAdmin(_Browser):
    list_display = ("name", "slots", "sandbox", "started_at", "seen_at")


@admin.register(WorkerKey)
class WorkerKeyAdmin(_Browser):
    """`aloka worker-key` makes keys, and voids what one has played."""

    list_display = ("name", "cores", "created_at", "suspended_at", "revoked_at")
    fields = list_display
    actions = ("revoke", "resume")

    @admin.action(description="Revoke", permissions=["change"])
    def revoke(self, request: HttpRequest, rows: QuerySet[WorkerKey]) -> None:
        for key in rows:
            keys.revoke(key)

    @admin.action(description="Lift the suspension", permissions=["change"])
    def resume(self, request: HttpRequest, rows: QuerySet[WorkerKey]) -> None:
        for key in rows.filter(revoked_at=None):
            keys.resume(key)


@admin.register(Fault)
class FaultAdmin(_Browser):
    list_display = ("at", "work", "worker", "message")
