from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _


def new_code() -> str:
    """Without letters that look alike, since it may be typed from a printed slip."""
    return get_random_string(20, "abcdefghjkmnpqrstuvwxyz23456789")


class Club(models.Model):
    """A group with its own members, events and ratings. A course is a private club."""

    name = models.CharField(_("name"), max_length=100)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    is_private = models.BooleanField(_("private"), default=True)
    """It never changes, since it decides on which scale the club's games are rated."""
    join_code = models.CharField(max_length=32, null=True, blank=True, unique=True)
    """That of the join link. Null while the link is turned off."""
    copied_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="copies"
    )
    """The same course in an earlier year."""
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.pk}/"


def private_id(club: Club | None) -> int | None:
    """The club to which things of this club are kept, if any."""
    return club.pk if club and club.is_private else None


class Team(models.Model):
    """Members who share the bots that they make for their club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="teams", db_index=False)
    name = models.CharField(_("name"), max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="team_name")]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """A place in a club. One from a roster has no user until its invitation is used."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    is_staff = models.BooleanField(_("staff"), default=False)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="members")

    name = models.CharField(_("name"), max_length=150, blank=True)
    email = models.CharField(_("e-mail"), max_length=254, blank=True)
    student_id = models.CharField(_("student id"), max_length=60, blank=True)
    """These three come from the roster, and only the staff see them."""

    invitation = models.CharField(max_length=32, null=True, blank=True, unique=True)
    """The code that claims this place, once. Null when it has been used."""
    mailed_at = models.DateTimeField(null=True, blank=True)
    """When the invitation was sent."""
    joined_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="member_once"),
            models.UniqueConstraint(
                fields=["club", "student_id"], condition=~Q(student_id=""), name="member_student_id"
            ),
        ]

    def __str__(self) -> str:
        return self.name or (self.user.get_username() if self.user else self.email)
