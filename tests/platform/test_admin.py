from django.contrib import admin
from django.urls import reverse

from aloka_tournaments.bots import managing
from aloka_tournaments.keyed import keys
from aloka_tournaments.models import Bot, Fault, Game


def test_every_list_and_row_of_the_arena_opens(admin_client, cast, course):
    cast.play(cast.tournament(2))
    Fault.objects.create(work="match 1", message="No space left.")
    keys.issue("lab")
    models = [model for model in admin.site._registry if model._meta.app_label == "tournaments"]

    assert Game in models
    for model in models:
        name = f"admin:tournaments_{model._meta.model_name}"
        assert admin_client.get(reverse(f"{name}_changelist")).status_code == 200
        row = reverse(f"{name}_change", args=[model.objects.first().pk])
        assert admin_client.get(row).status_code == 200


def test_deleting_a_bot_goes_through_the_service(admin_client, cast):
    tournament = cast.tournament(2)
    bot = Bot.objects.first()
    action = {"action": "remove", "_selected_action": [bot.pk]}
    admin_client.post(reverse("admin:tournaments_bot_changelist"), action)

    tournament.refresh_from_db()
    assert Bot.objects.get(pk=bot.pk).is_deleted
    assert tournament.status == "finished"


def test_an_admin_can_close_a_source_but_never_open_it(admin_client, client, cast):
    bot = cast.version().bot
    form = reverse("admin:tournaments_bot_change", args=[bot.pk])
    source, fields = f"/bots/{bot.pk}/versions/1/source/", {"name": bot.name}

    admin_client.post(form, fields | {"description": "Moderated.", "is_source_open": "on"})
    assert client.get(source).status_code == 403
    assert Bot.objects.get().description == "Moderated."

    managing.edit_bot(bot, is_source_open=True)
    admin_client.post(form, fields | {"description": "Again.", "is_source_open": "on"})
    assert client.get(source).status_code == 200
    admin_client.post(form, fields | {"description": "Again."})
    assert client.get(source).status_code == 403
