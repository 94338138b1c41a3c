from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    is_organiser = models.BooleanField(
        _("organiser"),
        default=False,
        help_text=_("May run tournaments, and read every bot's logs."),
    )

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_organiser |= self.is_superuser
        super().save(*args, **kwargs)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name
