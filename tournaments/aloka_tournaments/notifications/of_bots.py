"""News of builds and tests. It is stored in the same transaction as what it tells."""

from collections.abc import Iterable

from django.contrib.auth import get_user_model

from aloka_tournaments.clubs import sharing
from aloka_tournaments.models import Bot, Match, Member, Notification, Version
from aloka_tournaments.notifications.inbox import deliver

Kind = Notification.Kind


def build_failed(version: Version) -> None:
    _tell(_authors(version.bot), Kind.BUILD, version)


def stopped_building(version: Version) -> None:
    """Those in charge hear of it too, since the cause may be on the site's machines."""
    in_charge: Iterable[int]
    if club := version.bot.club_id:
        staff = Member.objects.filter(club=club, is_staff=True).exclude(user=None)
        in_charge = staff.values_list("user", flat=True)
    else:
        in_charge = get_user_model().objects.filter(is_organiser=True).values_list("pk", flat=True)
    _tell({*_authors(version.bot), *in_charge}, Kind.STOPPED, version)


def test_ended(test: Match, verdict: str | None) -> None:
    assert test.first
    bot = test.first.bot
    about = {"version": test.first, "match": test, "club_id": test.private_club_id or bot.club_id}
    deliver(
        [
            Notification(
                user_id=user, kind=Kind.TEST, key=str(test.pk), fact=verdict or "", **about
            )
            for user in _authors(bot)
        ]
    )


def _authors(bot: Bot) -> list[int]:
    return sharing.team_of(bot.owner_id, bot.club_id) if bot.owner_id else []


def _tell(users: Iterable[int], kind: Kind, version: Version) -> None:
    about = {"key": str(version.pk), "version": version, "club_id": version.bot.club_id}
    deliver([Notification(user_id=user, kind=kind, **about) for user in sorted(users)])
