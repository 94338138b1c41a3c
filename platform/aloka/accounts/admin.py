"""Accounts in Django's admin, whose own login page would know no limits."""

from importlib import import_module
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from aloka.accounts.by_operator.new_passwords import reset_path
from aloka.accounts.models import ApiToken, User
from aloka.accounts.usernames import clean_name, users_named
from aloka_tournaments.bots.deleting import close_account
from aloka_tournaments.events.entrants import kept_names

admin.site.site_header = admin.site.site_title = "Aloka"
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
for _app in ("account", "socialaccount"):
    import_module(f"allauth.{_app}.admin")  # It may not have registered its models yet.
admin.site.unregister([EmailAddress, Group, SocialAccount, SocialApp, SocialToken])


class _NameRules:
    cleaned_data: dict[str, Any]
    instance: User

    def clean_username(self) -> str:
        name = clean_name(self.cleaned_data["username"])
        if name != self.instance.username and any(
            user != self.instance for user in users_named(name)
        ):
            raise forms.ValidationError(_("A user with that username already exists."))
        return name


class _CreationForm(_NameRules, AdminUserCreationForm):
    pass


class _ChangeForm(_NameRules, UserChangeForm):  # type: ignore[type-arg]
    pass


class TokenInline(admin.TabularInline):  # type: ignore[type-arg]
    model = ApiToken
    readonly_fields = ["name", "created_at", "used_at"]
    max_num = 0


class ConnectionInline(admin.TabularInline):  # type: ignore[type-arg]
    model = SocialAccount
    fields = ["provider", "uid", "last_login"]
    readonly_fields = ["provider", "uid", "last_login"]
    max_num = 0


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    add_form = _CreationForm
    form = _ChangeForm
    list_display = ["username", "is_organiser", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_organiser", "is_superuser", "is_active"]
    search_fields = ["username", "email"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        (_("Permissions"), {"fields": ["is_active", "is_organiser", "is_superuser"]}),
        (_("Important dates"), {"fields": ["date_joined", "last_login"]}),
    ]
    readonly_fields = ["date_joined", "last_login"]
    actions = ["make_reset_links"]

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        is_connected = obj and SocialAccount.objects.filter(user=obj.pk).exists()
        return [TokenInline, ConnectionInline] if is_connected else [TokenInline]

    @admin.action(description=_("Make links to choose a new password"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            link = request.build_absolute_uri(settings.ALOKA_URL + reset_path(user))
            self.message_user(request, f"{user.username}: {link}")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        if change and "username" in form.changed_data:
            kept_names.rename_owner(obj.pk, obj.username)
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Rows that go with an account need no permission of their own.
        objects, counts, _needed, protected = super().get_deleted_objects(objs, request)
        return objects, counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        close_account(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            close_account(user.pk)
