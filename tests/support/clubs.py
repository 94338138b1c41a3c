"""A private club with its people and bots. Each part is made when a test first asks for it."""

from functools import cached_property

import pytest

from aloka_tournaments.clubs import life_cycle, members
from aloka_tournaments.events import starting
from aloka_tournaments.models import Bot, Tournament


class Course:
    """`student` and `teammate` are the team Ants, and `classmate` is the team Bees.

    `teacher` is staff and no organiser. `cast.other` and `cast.organiser` are outsiders.
    """

    def __init__(self, cast, name="Game AI 101", *, is_private=True, prefix=""):
        self.cast, self._prefix = cast, prefix
        self.teacher = cast.user(f"{prefix}teacher")
        self.club = life_cycle.create_club(self.teacher.pk, name, is_private=is_private)

    def join(self, username, /, team="", **details):
        """A new user who is a member. `details` are `name`, `email`... of the roster."""
        user = self.cast.user(self._prefix + username)
        members.edit_member(members.add_member(self.club, user.pk, team=team), **details)
        return user

    def member(self, user):
        return self.club.members.get(user=user)

    def version(self, owner, name, *, ruleset="awale", **fields):
        """The next version of that bot of the club. See `Cast.version`."""
        Bot.objects.get_or_create(
            owner=owner, ruleset=ruleset, name=name, is_deleted=False, club=self.club
        )
        return self.cast.version(name, owner=owner, ruleset=ruleset, **fields)

    def tournament(self, *, start=True, **terms):
        """An event of the club, between `ant` and `bee`."""
        terms = {"name": "Class Cup", "admission": "public"} | terms
        event = self.cast.tournament(0, start=False, **terms)
        Tournament.objects.filter(pk=event.pk).update(club=self.club, organiser=self.teacher)
        for version in (self.ant, self.bee):
            event.entries.create(bot=version.bot, version=version)
        event.refresh_from_db()
        return starting.start(event) if start else event

    @cached_property
    def student(self):
        return self.join("student", "Ants")

    @cached_property
    def teammate(self):
        return self.join("teammate", "Ants")

    @cached_property
    def classmate(self):
        return self.join("classmate", "Bees")

    @cached_property
    def ant(self):
        """A version of the bot that `student` made."""
        return self.version(self.student, "ant-bot")

    @cached_property
    def bee(self):
        """A version of the bot that `classmate` made."""
        return self.version(self.classmate, "bee-bot")

    def fill(self):
        """Make every part now."""
        _ = self.student, self.teammate, self.ant, self.bee
        return self


@pytest.fixture
def course(cast):
    return Course(cast).fill()
