"""The short form for a challenge, and the challenges that an author has made."""

from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from aloka import access
from aloka.accounts.models import User
from aloka.pages.challenges.summaries import Verdict, with_verdicts
from aloka_tournaments.matches.challenges import usual_games
from aloka_tournaments.models import Bot, Match, Version

_LISTED = 10


class ChallengeForm(forms.Form):
    version = forms.TypedChoiceField(label=_("Your version"), coerce=int)
    opponent = forms.TypedChoiceField(label=_("Against"), coerce=int)
    games = forms.IntegerField(label=_("Games"))

    def __init__(self, user: User, bot: Bot, data: Any = None) -> None:
        ready = access.versions(user).filter(
            status=Version.Status.READY, bot__is_deleted=False, bot__ruleset=bot.ruleset
        )
        own_bots = set(access.own_bots(user).values_list("pk", flat=True))
        rows = ready.filter(bot__in={*own_bots, bot.pk}).order_by("-id")
        own, theirs = {}, {}
        for pk, number, bot_id, name in rows.values_list("pk", "number", "bot_id", "bot__name"):
            if bot_id in own_bots:
                own[pk] = f"{name} v{number}"
            if bot_id == bot.pk:
                theirs[pk] = f"{name} v{number}"

        version, opponent = None, bot.active_version_id
        if opponent in own and len(theirs) > 1:
            # On one's own page, the question is whether the active version beats another.
            version, opponent = opponent, next(pk for pk in theirs if pk != opponent)
        elif opponent in own:
            version = next((pk for pk in own if pk != opponent), None)
        most = settings.ALOKA_MAX_CHALLENGE_GAMES
        games = usual_games()
        super().__init__(data, initial={"version": version, "opponent": opponent, "games": games})
        self.proposal = {"version": version or next(iter(own), None), "opponent": opponent}
        self.is_possible = bool(own and theirs) and len(own | theirs) > 1
        for name, choices in (("version", own), ("opponent", theirs)):
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        self.fields["games"].widget.attrs |= {"min": 2, "step": 2, "max": most}

    def versions(self) -> tuple[Version, Version]:
        versions = Version.objects.select_related("bot")
        return (
            versions.get(pk=self.cleaned_data["version"]),
            versions.get(pk=self.cleaned_data["opponent"]),
        )


def recent_challenges(user: User, bot: Bot | None = None) -> list[tuple[Match, Verdict | None]]:
    challenges = access.matches(user).filter(challenger=user, graded_bot=None)
    if bot:
        challenges = challenges.filter(Q(first__bot=bot) | Q(second__bot=bot))
    challenges = challenges.select_related("first__bot", "second__bot")
    newest = challenges.defer("first__log", "second__log").order_by("-created_at")
    return with_verdicts(newest[:_LISTED])
