"""The full form for a challenge. It proposes the test that suits most changes to a bot."""

from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Q
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from aloka import access
from aloka.accounts.models import User
from aloka_tournaments.arena.openings import BOOK, RANDOM, has_book
from aloka_tournaments.ladder.time_controls import ladder_time
from aloka_tournaments.matches import challenges
from aloka_tournaments.models import Match, Version

_OWN_BOUNDS, _FIXED = "own", "fixed"


class Question(NamedTuple):
    value: str
    """SPRT bounds, or one of the two special choices."""
    title: str | Promise
    detail: str | Promise


QUESTIONS = (
    Question("0,50", _("Is it stronger?"), _("Finds a gain of 50 Elo, in about 250 games.")),
    Question(
        "0,20", _("Is it a little stronger?"), _("Finds a gain of 20 Elo, in about 1,500 games.")
    ),
    Question("-20,0", _("Is it no weaker?"), _("Finds a loss of 20 Elo, in about 1,500 games.")),
    Question(_OWN_BOUNDS, _("My own bounds"), _("A test between two Elo gaps that you choose.")),
    Question(_FIXED, _("Only play some games"), _("A match of a fixed length, with no verdict.")),
)


class NewChallengeForm(forms.Form):
    version = forms.TypedChoiceField(label=_("Your version"), coerce=int)
    opponent = forms.TypedChoiceField(label=_("Against"), coerce=int)
    question = forms.ChoiceField(
        label=_("What do you want to know?"), choices=[each[:2] for each in QUESTIONS]
    )
    sprt = forms.CharField(
        label=_("SPRT bounds"),
        required=False,
        max_length=60,
        help_text=_("Two Elo gaps, such as 0,10. The test finds which one fits the games better."),
    )
    games = forms.IntegerField(label=_("Most games"), required=False)
    time_control = forms.CharField(label=_("Time control"), required=False, max_length=60)
    book = forms.BooleanField(
        label=_("Start from the book’s balanced openings"),
        required=False,
        help_text=_("The opening then decides fewer games, so each game tells more."),
    )
    adjudicate = forms.BooleanField(
        label=_("End games that are already decided"),
        required=False,
        help_text=_("One pair in ten is still played to the end, so that late crashes show."),
    )
    promote = forms.BooleanField(
        label=_("Make it the active version if it passes"),
        required=False,
        help_text=_("Not if it forfeits a game, or if you choose another version meanwhile."),
    )

    questions = QUESTIONS

    def __init__(
        self, user: User, version: Version, opponent: Version | None, data: Any = None
    ) -> None:
        """`opponent` is offered beside the user's own versions and the house bots."""
        bot = version.bot
        self._user = user
        self._own_bots = set(access.own_bots(user).values_list("pk", flat=True))
        offered = Q(bot__in=self._own_bots) | Q(active_for__is_house=True)
        ready = access.versions(user).filter(
            offered | Q(pk=opponent and opponent.pk),
            status=Version.Status.READY,
            bot__is_deleted=False,
            bot__ruleset=bot.ruleset,
        )
        ready = ready.select_related("bot").defer("log").order_by("bot__is_house", "bot", "-number")
        self._versions = {each.pk: each for each in ready}
        opponent = opponent or self._usual_opponent(version)
        initial = {
            "version": version.pk,
            "opponent": opponent and opponent.pk,
            "question": QUESTIONS[0].value,
            "time_control": ladder_time(bot.ruleset),
            "book": True,
            "adjudicate": True,
            "promote": opponent and opponent.pk == bot.active_version_id != version.pk,
        }
        super().__init__(data, initial=initial)
        self._describe_fields(version)

    def start(self) -> Match:
        """Raises `RefusedError`."""
        chosen = self.cleaned_data
        version, opponent = self._versions[chosen["version"]], self._versions[chosen["opponent"]]
        bounds = {_OWN_BOUNDS: chosen["sprt"], _FIXED: None}.get(
            chosen["question"], chosen["question"]
        )
        return challenges.challenge(
            self._user.pk,
            version,
            opponent,
            chosen["games"],
            exempt=access.is_unlimited(self._user),
            time_control=chosen["time_control"],
            openings=BOOK if chosen.get("book") else RANDOM,
            adjudicate=chosen.get("adjudicate", False),
            sprt=bounds,
            promote=chosen["promote"],
        )

    def _usual_opponent(self, version: Version) -> Version | None:
        """The active version. For that one itself: the one before it, or else the anchor."""
        bot = version.bot

        def preference(other: Version) -> tuple[bool, ...]:
            is_sibling = other.bot_id == bot.pk
            return (
                other.pk == bot.active_version_id,
                is_sibling and other.number < version.number,
                is_sibling,
                other.bot.name == "house:greedy",
            )

        others = [other for other in self._versions.values() if other != version]
        return max(others, key=preference, default=None)

    def _describe_fields(self, version: Version) -> None:
        bot, fields = version.bot, self.fields
        labels = {pk: _label(each) for pk, each in self._versions.items()}
        own = [pk for pk, each in self._versions.items() if each.bot_id in self._own_bots]
        fields["version"].choices = [(pk, labels[pk]) for pk in own]  # type: ignore[attr-defined]
        fields["opponent"].choices = labels  # type: ignore[attr-defined]
        fields["games"].widget.attrs |= {"min": 2, "step": 2}
        fields["games"].help_text = gettext(
            "A test stops by itself, at the latest after %(test)s games. A match of a fixed "
            "length has %(usual)d games, or up to %(most)d."
        ) % {
            "test": intcomma(settings.ALOKA_MAX_TEST_GAMES),
            "usual": challenges.usual_games(),
            "most": settings.ALOKA_MAX_CHALLENGE_GAMES,
        }
        fields["time_control"].help_text = gettext(
            "Such as 20ms for each move, or 10s+100ms for a game. Less time gives an answer sooner."
        )
        if not has_book(bot.ruleset):
            del fields["book"]
        if not challenges.can_adjudicate(bot.ruleset):
            del fields["adjudicate"]


def _label(version: Version) -> str:
    if version.bot.is_house:
        return version.bot.name
    if version.pk == version.bot.active_version_id:
        return gettext("%(version)s (active)") % {"version": version}
    return str(version)
