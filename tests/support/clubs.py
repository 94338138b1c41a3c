"""A private club with its people and bots. Each part is made when a test first asks for it."""

from functools import cached_property

import pytest

from aloka_tournaments.clubs import life_cycle, members
from aloka_tournaments.models import Bot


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
