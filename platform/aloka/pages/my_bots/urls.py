from django.urls import path

from aloka.pages.my_bots import managing, uploading

_BOT = "my-bots/<int:bot_id>/"
_VERSION = f"{_BOT}versions/<int:number>/"

urlpatterns = [
    path("my-bots/", managing.my_bots, name="my-bots"),
    path("my-bots/upload/", uploading.upload, name="upload"),
    path(_BOT, managing.my_bot, name="my-bot"),
    path(f"{_BOT}retire/", managing.set_retired, name="retire-bot"),
    path(f"{_BOT}delete/", managing.delete, name="delete-bot"),
    path(_VERSION, uploading.build, name="build"),
    path(f"{_VERSION}activate/", managing.activate, name="activate"),
    path(f"{_VERSION}note/", uploading.save_note, name="version-note"),
]
